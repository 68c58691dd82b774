#pragma once

#include <CLI/CLI.hpp>

#include "core/base/named.h"
#include "core/study/options.h"

namespace beliefscope::app {

using Text = const std::string&;

/// Adds a flag that passes its text to `take`. A UsageError from `take` is reported under the flag's name.
inline CLI::Option* addFlag(CLI::App& command, Text name, Text typeName, Text help,
                            std::function<void(const std::string&)> take) {
    const auto takeOrBlame = [name, take = std::move(take)](Text text) {
        try {
            take(text);
        } catch (const UsageError& error) {
            throw CLI::ValidationError(name, error.what());
        }
    };
    return command.add_option_function<std::string>(name, takeOrBlame, help)->type_name(typeName);
}

inline CLI::Option* addPath(CLI::App& command, Text name, Text typeName, fs::path& target, Text help) {
    return addFlag(command, name, typeName, help, [&target](Text text) { target = pathFrom(text); });
}

/// A flag that takes the name of one of an enumeration's values.
template <class Enum, class Target>
CLI::Option* addChoice(CLI::App& command, Text name, Target& target, Text help, std::string_view names = kNames<Enum>) {
    return addFlag(command, name, std::string(names), help,
                   [&target, names](Text text) { target = parseWord<Enum>(text, names); });
}

/// Adds the flag of a study's option, which then sets that member of `spec`. `help` replaces the option's own.
inline CLI::Option* addStudyFlag(CLI::App& command, StudySpec& spec, std::string_view key, std::string help = {}) {
    const StudyOption option = optionOf(spec, key);
    if (help.empty()) help = option.help;
    if (std::holds_alternative<bool*>(option.value))
        return command.add_flag_callback(
            option.flag, [option] { option.assign({}); }, help);
    if (const auto* paths = std::get_if<std::vector<fs::path>*>(&option.value))
        return command.add_option(option.flag, **paths, help)->type_name(option.typeName);
    return addFlag(command, option.flag, option.typeName, help, [option](Text text) { option.assign(text); });
}

}  // namespace beliefscope::app
