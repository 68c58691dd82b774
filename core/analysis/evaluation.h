#pragma once

#include "core/analysis/method_run.h"
#include "core/metrics/calibration.h"
#include "core/metrics/detection.h"
#include "core/metrics/reject_curve.h"

namespace beliefscope {

struct OutOfDomainResult {
    std::string name;
    Rows rows;
    /// How well the set is told apart from the in-domain data.
    std::optional<Detection> detection;
    std::optional<double> emptyRate;
    std::optional<double> entropy;

    std::optional<double> measure(double Detection::*member) const {
        return detection ? std::optional((*detection).*member) : std::nullopt;
    }
};

/// How a method and rule did on the data. Samples of the data that are labelled out-of-domain are left out of the
/// scores and the curve, and reported as an out-of-domain set of their own.
struct Evaluation {
    /// The in-domain rows that were evaluated.
    Rows rows;
    /// How many of them have a label. Only those count in the accuracy, ADA, u65, coverage and ECE.
    std::size_t labelled = 0;
    std::optional<double> accuracy;  ///< of the model's own top class
    SetScores scores;
    /// The calibration error of BetP, given that the sample is of one of the classes.
    std::optional<double> ece;
    /// The mean entropy of BetP, as a share of log K.
    std::optional<double> entropy;
    std::vector<OutOfDomainResult> outOfDomain;
    RejectCurve curve;
    RejectCurve oracle;

    Rows outOfDomainRows() const;
    /// Returns a measure's mean over the out-of-domain sets.
    std::optional<double> meanDetection(double Detection::*measure) const;
};

/// Evaluates the rows `ofData`, which are some or all of the data. Out-of-domain sets are always taken whole.
Evaluation evaluate(const Study& study, const MethodRun& run, const Decisions& decisions, const Rows& ofData);

/// Returns a forecast for each of the rows that has a label.
std::vector<Forecast> forecastsOf(const Study& study, const MethodRun& run, const Rows& rows);

std::size_t countRejected(const Decisions& decisions, const Rows& rows, const RejectPoint& point);
std::optional<double> rejectedShare(const Decisions& decisions, const Rows& rows, const RejectPoint& point);

}  // namespace beliefscope
