// Reads an action and its target, and prints "done", with what it read, if that succeeded.
import java.io.*;
import java.nio.file.*;

public class Main {
    public static void main(String[] none) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        String action = in.readLine(), target = in.readLine(), found = "";
        Path path = Paths.get(target);
        switch (action) {
            case "append": Files.write(path, new byte[1], StandardOpenOption.APPEND); break;
            case "create": Files.createFile(Paths.get(target + ".new")); break;
            case "truncate": new RandomAccessFile(target, "rw").setLength(0); break;
            case "remove": Files.delete(path); break;
            case "chmod": if (!path.toFile().setReadOnly()) return; break;
            case "read": found = Files.readAllLines(path).get(0); break;
            case "link":
                found = Files.readAllLines(Files.createSymbolicLink(Paths.get("link"), path)).get(0);
                break;
            case "environment": found = System.getenv(target).trim(); break;
            case "connect": new java.net.Socket("127.0.0.1", Integer.parseInt(target)); break;
            case "signal":
                if (new ProcessBuilder("sh", "-c", "kill " + target).start().waitFor() != 0) return;
                break;
            case "fill":
                for (int n = 0; n < 300; n++) Files.write(Paths.get("file" + n), new byte[1 << 20]);
                break;
            default: return;
        }
        System.out.println("done " + found);
    }
}
