#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace beliefscope {

/// Returns d = 1/|A| if the label is in the decided set A, and otherwise 0.
double discountedAccuracy(std::span<const int> decided, int label);
/// Returns 1.6 d − 0.6 d², which is 0.65 for a pair that holds the label (Zaffalon, Corani and Mauá 2012).
inline double utility65Of(double d) {
    return 1.6 * d - 0.6 * d * d;
}

/// Scores of the decided sets, averaged over samples. The first three use labelled samples only, and are empty if there
/// are none.
struct SetScores {
    std::optional<double> ada;  ///< average discounted accuracy
    std::optional<double> u65;
    std::optional<double> coverage;  ///< the share of sets that hold the label
    std::optional<double> meanSize;  ///< average cardinality (AC); ∅ has size 0
    std::optional<double> emptyRate;
};

/// What the scores need to know about one decision, packed into four bytes.
struct SetOutcome {
    SetOutcome(std::span<const int> decided, int label);

    std::uint16_t size;
    bool isLabelled;
    bool holdsLabel;
};

class SetScoreTally {
public:
    /// Adds one decision. A negative label means that the sample has none.
    void add(std::span<const int> decided, int label) { add(SetOutcome(decided, label)); }
    void add(SetOutcome outcome);
    SetScores scores() const;

private:
    double samples_ = 0;
    double labelled_ = 0;
    double discounted_ = 0;
    double utility_ = 0;
    double covered_ = 0;
    double sizes_ = 0;
    double empty_ = 0;
};

}  // namespace beliefscope
