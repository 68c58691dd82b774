#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/paths.h"

namespace beliefscope {

/// A file, or what it holds, cannot be used. The message is meant for the user.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    InputError(const fs::path& file, const std::string& cause) : std::runtime_error(file.string() + ": " + cause) {}
};

/// Thrown when the input is valid, but cannot be used until the user has answered a question. The window asks it in a
/// dialog. On the command line, the message names the flag that gives the answer.
class Question : public InputError {
public:
    enum class Topic { TableKind, ModelOutput, Trust };

    Question(const fs::path& file, const std::string& cause, Topic about, std::vector<std::string> answers = {})
        : InputError(file, cause), topic(about), choices(std::move(answers)) {}

    Topic topic;
    std::vector<std::string> choices;
};

/// A request that is wrong whatever the files hold, such as an unknown method or a parameter out of range.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown to unwind a job after it was asked to stop.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace beliefscope
