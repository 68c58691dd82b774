#pragma once

#include <span>

#include "core/base/enum_names.h"

namespace beliefscope {

/// The kind of answer that a decided set gives, which depends on its size.
enum class Verdict : std::uint8_t {
    Sure,          ///< one class
    OneOfSeveral,  ///< more than one, but not all
    Anything,      ///< Ω
    Unknown,       ///< ∅
};
template <>
inline constexpr std::string_view kNames<Verdict> = "sure|several|anything|unknown";

inline Verdict verdictOf(std::size_t setSize, std::size_t classCount) {
    if (setSize == 0) return Verdict::Unknown;
    if (setSize == 1) return Verdict::Sure;
    return setSize == classCount ? Verdict::Anything : Verdict::OneOfSeveral;
}

/// The set of classes decided for each sample, and how uncertain that decision is.
class Decisions {
public:
    void append(std::span<const int> classes, double uncertainty) {
        classes_.insert(classes_.end(), classes.begin(), classes.end());
        starts_.push_back(classes_.size());
        uncertainty_.push_back(uncertainty);
    }

    std::size_t size() const { return uncertainty_.size(); }
    std::span<const int> set(std::size_t sample) const {
        return std::span(classes_).subspan(starts_[sample], starts_[sample + 1] - starts_[sample]);
    }
    /// Returns the uncertainty of each decision. The gallery is sorted by it, and the reject threshold applies to it.
    const std::vector<double>& uncertainty() const { return uncertainty_; }

    void setUncertainty(std::size_t sample, double uncertainty) { uncertainty_[sample] = uncertainty; }

private:
    std::vector<int> classes_;
    std::vector<std::size_t> starts_{0};
    std::vector<double> uncertainty_;
};

}  // namespace beliefscope
