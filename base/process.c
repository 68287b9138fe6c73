#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

char *workspace_create(sdfref_error *error) {
    const char *parent = getenv("TMPDIR");
    char *folder = format_text(error, "%s/sdfref-XXXXXX", parent && *parent ? parent : P_tmpdir);
    if (!folder || mkdtemp(folder))
        return folder;
    error_set(error, SDFREF_ERROR_IO, "%s: cannot make a temporary folder: %m", folder);
    free(folder);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void workspace_remove(char *folder) {
    if (folder)
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(folder);
}

/* The child has a process group of its own, which a terminal's interrupt does not reach. */
static volatile sig_atomic_t running_group;

static void end_with_child(int number) {
    if (running_group)
        kill(-running_group, SIGKILL);
    signal(number, SIG_DFL);
    raise(number);
}

static int start(const char *const *words, const char *log, pid_t *child) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const bool ready =
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0 &&
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, 0600) ==
            0 &&
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO) == 0;
    const int status =
        ready ? posix_spawnp(child, words[0], &files, &attributes, (char *const *)words, environ) : ENOMEM;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return status;
}

static void await(pid_t child, double seconds, process_result *result) {
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    running_group = child;
    for (size_t i = 0; i < COUNT(endings); i++)
        if (signal(endings[i], end_with_child) == SIG_IGN)
            signal(endings[i], SIG_IGN);
    const double deadline = seconds_now() + seconds;
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(child, &status, WNOHANG)) == 0 && seconds_now() < deadline)
        usleep(1000);
    if (ended == 0) {
        kill(-child, SIGKILL);
        waitpid(child, &status, 0);
        append_text(result->ending, sizeof result->ending, "passed the time limit of %g s", seconds);
    } else if (WIFSIGNALED(status)) {
        append_text(result->ending, sizeof result->ending, "was killed by signal %d (%s)", WTERMSIG(status),
                    strsignal(WTERMSIG(status)));
    } else {
        result->code = WEXITSTATUS(status);
        append_text(result->ending, sizeof result->ending, "exited with %d", result->code);
    }
    running_group = 0;
}

bool process_run(const char *const *words, const char *workspace, double seconds, process_result *result,
                 sdfref_error *error) {
    *result = (process_result){.code = -1};
    char *log = format_text(error, "%s/output.log", workspace);
    if (!log)
        return false;
    pid_t child = 0;
    const int status = start(words, log, &child);
    if (status == 0)
        await(child, seconds, result);
    FILE *printed = status == 0 ? fopen(log, "rbe") : NULL;
    if (printed) {
        size_t size = fread(result->output, 1, sizeof result->output - 1, printed);
        while (size && result->output[size - 1] == '\n')
            result->output[--size] = 0;
        fclose(printed);
    }
    free(log);
    return status == 0 || FAIL(error, SDFREF_ERROR_DEVICE, "cannot start %s: %s", words[0], strerror(status));
}

static bool put_placeholder(FILE *text, const char **at, const char *const values[3]) {
    static const char *const names[] = {"{scene}", "{out}", "{name}"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (strncmp(*at, names[i], strlen(names[i])) == 0) {
            fputs(values[i], text);
            *at += strlen(names[i]);
            return true;
        }
    return false;
}

static bool put_word(FILE *text, const char **at, const char *const values[3], sdfref_error *error) {
    for (char quote = 0; quote || (**at && !strchr(" \t\r\n", **at));) {
        if (put_placeholder(text, at, values))
            continue;
        const char c = *(*at)++;
        if (!c)
            return BAD_INPUT(error, "a quote is not closed");
        if (quote ? c == quote : c == '"' || c == '\'')
            quote = (char)(quote ? 0 : c);
        else if (c == '\\' && **at && (!quote || (quote == '"' && strchr("\"\\", **at))))
            fputc(*(*at)++, text);
        else if (!quote && strchr("|&;<>", c))
            return BAD_INPUT(
                error,
                "no shell reads the command, so %c has no meaning; quote it, or put the command in a script",
                c);
        else
            fputc(c, text);
    }
    fputc(0, text);
    return true;
}

bool command_split(const char *pattern, const char *const values[3], command_line *line,
                   sdfref_error *error) {
    *line = (command_line){0};
    size_t size = 0, count = 0;
    FILE *text = open_memstream(&line->text, &size);
    if (!text)
        return OUT_OF_MEMORY(error);
    bool ok = true;
    while (ok && *(pattern += strspn(pattern, " \t\r\n")))
        ok = put_word(text, &pattern, values, error);
    ok = ((fclose(text) == 0 && line->text) || OUT_OF_MEMORY(error)) && ok;
    for (size_t at = 0; ok && at < size; at += strlen(line->text + at) + 1) {
        ok = count < MOST_WORDS || BAD_INPUT(error, "the command is past the limit of %d words", MOST_WORDS);
        line->words[count++] = line->text + at;
    }
    return ok && (count || BAD_INPUT(error, "the command is empty"));
}
