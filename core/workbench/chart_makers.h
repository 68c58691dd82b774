#pragma once
// Private to core/workbench.

#include "core/workbench/charts.h"

namespace beliefscope {

// In score_charts.cpp: how well a score sorts the samples.
Chart riskChart(const ChartInput& input, const Job& job);
Chart rocChart(const ChartInput& input, const Job& job);
Chart precisionChart(const ChartInput& input, const Job& job);
Chart histogramChart(const ChartInput& input, const Job& job);
Chart entropyChart(const ChartInput& input, const Job& job);

// In answer_charts.cpp: what was answered.
Chart reliabilityChart(const ChartInput& input, const Job& job);
Chart sizeChart(const ChartInput& input, const Job& job);
Chart classCoverageChart(const ChartInput& input, const Job& job);
Chart confusionChart(const ChartInput& input, const Job& job);

// In sweeps.cpp.
Chart falseAlarmSweep(const ChartInput& input, const Job& job);
Chart quantileSweep(const ChartInput& input, const Job& job);
Chart priorWeightSweep(const ChartInput& input, const Job& job);
Chart attackSweep(const ChartInput& input, const Job& job);

inline constexpr const char* kNeedsLabels = "This plot needs labels on the data.";

inline double shareOf(std::size_t part, std::size_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

/// The whole height of the chart, between two places on its first axis.
inline Bounds bandOf(const Chart& chart, double from, double to) {
    return {{from, chart.up.low}, {to, chart.up.high}};
}

}  // namespace beliefscope
