// Reads an action and its target, and prints "done", with what it read, if that succeeded.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/stat.h>
#include <unistd.h>
#ifndef _WIN32
#include <arpa/inet.h>
#include <signal.h>
#include <sys/socket.h>
#endif

char action[99], target[999], name[1024], found[999], block[1 << 20];

bool is(const char* wanted) { return !strcmp(action, wanted); }

bool read_from(const char* path) {
    FILE* file = fopen(path, "r");
    return file && fgets(found, sizeof found, file);
}

bool write_to(const char* path, const char* mode, size_t size) {
    FILE* file = fopen(path, mode);
    return file && fwrite(block, 1, size, file) == size && !fclose(file);
}

bool act() {
    if (is("append")) return write_to(target, "a", 1);
    if (is("create")) return write_to(strcat(target, ".new"), "w", 1);
    if (is("truncate")) return write_to(target, "w", 0);
    if (is("remove")) return !remove(target);
    if (is("chmod")) return !chmod(target, 0444);
    if (is("read")) return read_from(target);
    if (is("environment")) return getenv(target) && strcpy(found, getenv(target));
#ifndef _WIN32
    if (is("link")) return !symlink(target, "link") && read_from("link");
    if (is("signal")) return !kill(atoi(target), SIGTERM);
    if (is("connect")) {
        sockaddr_in address = {};
        address.sin_family = AF_INET;
        address.sin_port = htons(atoi(target));
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return !connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&address, sizeof address);
    }
#endif
    for (int number = 0; is("fill") && number < 300; number++) {
        snprintf(name, sizeof name, "file%d", number);
        if (!write_to(name, "wb", sizeof block)) return false;
    }
    return is("fill");
}

int main() {
    if (scanf("%98s %998[^\n]", action, target) != 2 || !act()) return 1;
    printf("done %s\n", found);
}
