#include "core/base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

namespace beliefscope {
namespace {

class Child {
public:
    explicit Child(std::vector<std::string> command) {
        std::array<int, 2> ends{};
        if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
        const int error = spawn(command, ends[1]);
        ::close(ends[1]);
        output_ = ends[0];
        if (error == 0) return;
        ::close(output_);
        throw InputError(command.front(), "cannot be started: " + std::generic_category().message(error));
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ~Child() {
        ::close(output_);
        if (id_ == 0) return;
        ::kill(-id_, SIGTERM);
        wait();
    }

    /// Waits a tenth of a second at most. False once the output has ended.
    bool readInto(std::string& text) const {
        pollfd watched{output_, POLLIN, 0};
        if (::poll(&watched, 1, 100) <= 0) return true;
        std::array<char, 4096> buffer{};
        const ssize_t got = ::read(output_, buffer.data(), buffer.size());
        if (got > 0) text.append(buffer.data(), got);
        return got > 0;
    }

    bool wait() {
        int status = -1;
        while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
        id_ = 0;
        return status == 0;
    }

private:
    int spawn(std::vector<std::string>& command, int output) {
        std::vector<char*> arguments(command.size() + 1);
        for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
        posix_spawn_file_actions_t actions;
        ::posix_spawn_file_actions_init(&actions);
        ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
            ::posix_spawn_file_actions_adddup2(&actions, output, stream);
        posix_spawnattr_t attributes;
        ::posix_spawnattr_init(&attributes);
        ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);  // a group of its own, to be ended as one
        const int error = ::posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
        ::posix_spawnattr_destroy(&attributes);
        ::posix_spawn_file_actions_destroy(&actions);
        return error;
    }

    pid_t id_ = 0;
    int output_ = -1;
};

}  // namespace

bool runProcess(std::vector<std::string> command, const std::function<void(std::string_view)>& takeLine,
                const Job& job) {
    Child child(std::move(command));
    std::string text;
    while (child.readInto(text)) {
        job.throwIfStopped();
        for (std::size_t end = text.find_first_of("\r\n"); end != std::string::npos; end = text.find_first_of("\r\n")) {
            takeLine(std::string_view(text).substr(0, end));
            text.erase(0, end + 1);
        }
    }
    if (!text.empty()) takeLine(text);
    return child.wait();
}

}  // namespace beliefscope
