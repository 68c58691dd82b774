#pragma once
// Private to core/workbench.

#include "core/workbench/charts.h"

namespace beliefscope {

// These are in score_charts.cpp. They show how well a score ranks the samples.
Chart riskChart(const ChartInput& input, const Job& job);
Chart rocChart(const ChartInput& input, const Job& job);
Chart precisionChart(const ChartInput& input, const Job& job);
Chart histogramChart(const ChartInput& input, const Job& job);
Chart entropyChart(const ChartInput& input, const Job& job);

// These are in answer_charts.cpp. They show the answers that were given.
Chart reliabilityChart(const ChartInput& input, const Job& job);
Chart sizeChart(const ChartInput& input, const Job& job);
Chart classCoverageChart(const ChartInput& input, const Job& job);
Chart confusionChart(const ChartInput& input, const Job& job);
Chart passMatrixChart(const ChartInput& input, const Job& job);

// This is in escape_chart.cpp.
Chart escapeChart(const ChartInput& input, const Job& job);

// These are in sweeps.cpp. They show how the results change with one setting.
Chart falseAlarmSweep(const ChartInput& input, const Job& job);
Chart quantileSweep(const ChartInput& input, const Job& job);
Chart priorWeightSweep(const ChartInput& input, const Job& job);
Chart attackSweep(const ChartInput& input, const Job& job);

inline constexpr const char* kNeedsLabels = "This plot needs labels on the data.";

inline constexpr const char* kNeedsPassClasses =
    "This plot needs the classes that may ship. Choose them under Goal, or give --pass.";

/// Returns the band of the chart's full height between two values on its horizontal axis.
inline Bounds bandOf(const Chart& chart, double from, double to) {
    return {{from, chart.up.low}, {to, chart.up.high}};
}

}  // namespace beliefscope
