#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace beliefscope {

/// A setting of a method or a rule. The window's controls and `--set` are built from these.
struct Parameter {
    std::string name;
    std::string title;
    std::string help;
    double initial = 0;
    double minimum = 0;
    double maximum = 0;
    double step = 0.01;
    /// The number of decimals shown. With 0, the parameter takes whole numbers only.
    int decimals = 3;
    /// The text shown in place of the minimum if that value has a special meaning, such as "automatic".
    std::string minimumLabel;
    /// The names of the options, if the parameter is a choice. Its value is then an index into this list.
    std::vector<std::string> choices;
};

/// Values by parameter name. A parameter that is absent has its initial value.
using ParameterValues = std::map<std::string, double>;

double valueOf(const Parameter& parameter, const ParameterValues& values);

/// Parses a value as the user typed it. If it is invalid, throws a UsageError that says what is allowed.
double parseValue(const Parameter& parameter, std::string_view text);

/// Parses "name=value" for one of `parameters` and stores it in `values`. Throws UsageError if the name or the value is
/// invalid. `owner` names the method or rule in that message.
void assignValue(const std::vector<Parameter>& parameters, std::string_view assignment, const std::string& owner,
                 ParameterValues& values);

}  // namespace beliefscope
