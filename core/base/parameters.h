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
    /// With none, it takes whole numbers only.
    int decimals = 3;
    /// What the minimum stands for, where it is no number of its own.
    std::string leastMeans;
    /// Where there are choices, the value is the index of one.
    std::vector<std::string> choices;
};

/// By parameter name. One that is absent has its initial value.
using ParameterValues = std::map<std::string, double>;

double valueOf(const Parameter& parameter, const ParameterValues& values);

/// Reads a value as the user typed it; throws UsageError with what is allowed.
double parseValue(const Parameter& parameter, std::string_view text);

/// Sets one of `parameters` from "name=value". `owner` is for messages. Throws UsageError.
void assignValue(const std::vector<Parameter>& parameters, std::string_view assignment, const std::string& owner,
                 ParameterValues& values);

}  // namespace beliefscope
