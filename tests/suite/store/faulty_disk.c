// A disk that is slow, fails or stops, for the files of one database. It is loaded with LD_PRELOAD,
// so it lies under sled too. faulty_disk.rs builds it and gives the meaning of its settings.
//
// It can also behave as one of three file systems that differ from a local one under Linux.
//
// Whatever the fault, it ends the process with status 99 if a table is changed without its lock.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum kind { READ = 1, CHANGE = 2, SYNC = 4 };
enum { UNLOCKED_WRITE = 99, KILLED = 98, MOST_FILES = 256 };

// The key of the table whose lock each open file holds, or an empty text.
static char held[MOST_FILES][NAME_MAX + 1];
static pthread_mutex_t held_mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_long calls;
// The file that each handle has locked, or 0.
static _Atomic ino_t locked_inode[MOST_FILES];

static long setting(const char *name) {
    const char *text = getenv(name);
    return text ? atol(text) : 0;
}

static int is_system(const char *name) {
    const char *fault = getenv("DISK_FAULT");
    return fault && strcmp(fault, name) == 0;
}

// Leaves the sign that the fault has struck.
static void sign(void) { close(syscall(SYS_openat, AT_FDCWD, getenv("DISK_SIGN"), O_CREAT | O_WRONLY, 0600)); }

static int refuse(int cause) {
    sign();
    errno = cause;
    return -1;
}

// Whether another handle has locked the file, which under Windows and SMB bars reading it.
// Taking and leaving a shared lock finds out; a handle that holds the lock itself must not try.
static int is_locked_by_another(int fd) {
    if (!is_system("mandatory-locks") || fd >= MOST_FILES) return 0;
    struct stat about;
    if (fstat(fd, &about) != 0 || !S_ISREG(about.st_mode)) return 0;
    sign();
    if (locked_inode[fd] == about.st_ino) return 0;
    if (syscall(SYS_flock, fd, LOCK_SH | LOCK_NB) != 0) return 1;
    syscall(SYS_flock, fd, LOCK_UN);
    return 0;
}

static const char *path_of(int fd, char path[PATH_MAX]) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[length < 0 ? 0 : length] = 0;
    return path;
}

static void require_lock(const char *path) {
    const char *table = strstr(path, "/db/tables/");
    if (!table || strstr(table, "stray-")) return;
    int is_locked = 0;
    pthread_mutex_lock(&held_mutex);
    for (int fd = 0; fd < MOST_FILES; fd++) is_locked |= held[fd][0] && strstr(table, held[fd]);
    pthread_mutex_unlock(&held_mutex);
    if (!is_locked) {
        fprintf(stderr, "%s is changed without its lock\n", path);
        _exit(UNLOCKED_WRITE);
    }
}

static unsigned long mixed(unsigned long bits) {
    bits *= 0x9e3779b97f4a7c15UL;
    return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9UL >> 32;
}

// Comes before each call, and says whether that is to fail.
static int fails(enum kind kind, const char *path) {
    const char *root = getenv("DISK_ROOT"), *fault = getenv("DISK_FAULT");
    if (!root || strncmp(path, root, strlen(root)) != 0) return 0;
    if (kind == CHANGE) require_lock(path);
    if (!(kind & setting("DISK_KINDS"))) return 0;
    long number = setting("DISK_NUMBER"), call = ++calls;
    if (strcmp(fault, "jitter") == 0) {
        unsigned long dice = mixed(mixed(number) + call);
        if (dice % 8 == 0) usleep(dice / 8 % 30000);
        return 0;
    }
    if (call != number) return 0;
        sign();
    if (strcmp(fault, "kill") == 0) _exit(KILLED);
    if (strcmp(fault, "stall") == 0) {
        while (access(getenv("DISK_SIGN"), F_OK) == 0) usleep(5000);
        if (kind == CHANGE) require_lock(path);
        return 0;
    }
    errno = EIO;
    return 1;
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define ON_PATH(kind, path, call) return fails(kind, path) ? -1 : call
#define ON_FILE(kind, fd, call) \
    char path[PATH_MAX];        \
    ON_PATH(kind, path_of(fd, path), call)

ssize_t read(int fd, void *bytes, size_t length) {
    if (is_locked_by_another(fd)) return refuse(EACCES);
    ON_FILE(READ, fd, REAL(read)(fd, bytes, length));
}
ssize_t pread64(int fd, void *bytes, size_t length, off64_t at) {
    if (is_locked_by_another(fd)) return refuse(EACCES);
    ON_FILE(READ, fd, REAL(pread64)(fd, bytes, length, at));
}
ssize_t write(int fd, const void *bytes, size_t length) { ON_FILE(CHANGE, fd, REAL(write)(fd, bytes, length)); }
ssize_t pwrite64(int fd, const void *bytes, size_t length, off64_t at) {
    ON_FILE(CHANGE, fd, REAL(pwrite64)(fd, bytes, length, at));
}
int ftruncate64(int fd, off64_t length) { ON_FILE(CHANGE, fd, REAL(ftruncate64)(fd, length)); }
int fsync(int fd) {
    struct stat about;
    if (is_system("no-folder-sync") && fstat(fd, &about) == 0 && S_ISDIR(about.st_mode)) return refuse(EINVAL);
    ON_FILE(SYNC, fd, REAL(fsync)(fd));
}
int rename(const char *from, const char *to) { ON_PATH(CHANGE, to, REAL(rename)(from, to)); }
int unlink(const char *path) { ON_PATH(CHANGE, path, REAL(unlink)(path)); }
int unlinkat(int fd, const char *name, int flags) {
    if (fd == AT_FDCWD) ON_PATH(CHANGE, name, REAL(unlinkat)(fd, name, flags));
    ON_FILE(CHANGE, fd, REAL(unlinkat)(fd, name, flags));
}
int statx(int fd, const char *path, int flags, unsigned mask, struct statx *about) {
    const char *volatile name = path;  // Rust passes NULL to see whether the call exists.
    ON_PATH(READ, name ? name : "", REAL(statx)(fd, path, flags, mask, about));
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    ON_PATH(flags & O_TRUNC ? CHANGE : READ, path, REAL(open64)(path, flags, mode));
}

static int lock(int fd, int operation) {
    if (is_system("nfs")) {
        sign();
        // NFS makes it a lock of a range of bytes, which must suit how the file was opened.
        int access = fcntl(fd, F_GETFL) & O_ACCMODE;
        if ((operation & LOCK_EX && access == O_RDONLY) || (operation & LOCK_SH && access == O_WRONLY)) {
            return refuse(EBADF);
        }
    }
    struct stat about;
    int result = REAL(flock)(fd, operation);
    if (result == 0 && fd < MOST_FILES && fstat(fd, &about) == 0) {
        locked_inode[fd] = operation & LOCK_UN ? 0 : about.st_ino;
    }
    return result;
}

int close(int fd) {
    if (fd >= 0 && fd < MOST_FILES) locked_inode[fd] = 0;
    return syscall(SYS_close, fd);
}

int flock(int fd, int operation) {
    char path[PATH_MAX];
    char *key = strstr(path_of(fd, path), "/locks/"), *end = strrchr(path, '.');
    if (!key || !end || strcmp(end, ".lock") != 0 || fd >= MOST_FILES) return lock(fd, operation);
    *end = 0;
    pthread_mutex_lock(&held_mutex);
    int result = lock(fd, operation), cause = errno;
    if (result == 0) snprintf(held[fd], sizeof held[fd], "%s", operation & LOCK_UN ? "" : key + strlen("/locks/"));
    pthread_mutex_unlock(&held_mutex);
    errno = cause;
    return result;
}
