package gridsiege;

import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLongArray;

/** Keeps the counters of a profiled copy, and samples them as programs/profiling.py describes. */
public final class Sampler extends Thread {
    private static final int DEPTH = 0, ENTRIES = 1, OUTERMOST_ENTRIES = 2, TURNS = 3, WIDTH = 4;
    private static final int PAUSE_MILLISECONDS = 10;
    /** The JIT may keep the counts of a plain array in registers, where no other thread sees them. */
    private static final AtomicLongArray COUNTERS =
            new AtomicLongArray(WIDTH * Integer.getInteger("gridsiege.places"));

    static {
        Thread sampler = new Sampler();
        sampler.setDaemon(true);
        sampler.start();
    }

    public static void enter(int place) {
        if (COUNTERS.get(WIDTH * place + DEPTH) == 0) add(place, OUTERMOST_ENTRIES, 1);
        add(place, ENTRIES, 1);
        add(place, DEPTH, 1);
    }

    public static void turn(int place) {
        add(place, TURNS, 1);
    }

    public static void leave(int place) {
        add(place, DEPTH, -1);
    }

    /** An atomic addition would take several times as long as most loops' own work. */
    private static void add(int place, int counter, int amount) {
        int index = WIDTH * place + counter;
        COUNTERS.lazySet(index, COUNTERS.get(index) + amount);
    }

    @Override
    public void run() {
        long started = System.nanoTime();
        try (FileOutputStream file = new FileOutputStream("gridsiege-samples")) {
            while (true) {
                sleep(PAUSE_MILLISECONDS);
                StringBuilder line = new StringBuilder().append((System.nanoTime() - started) / 1000000);
                for (int i = 0; i < COUNTERS.length(); i++) line.append(' ').append(COUNTERS.get(i));
                file.write(line.append('\n').toString().getBytes());
            }
        } catch (IOException | InterruptedException | OutOfMemoryError ended) {
            // The samples so far stand.
        }
    }
}
