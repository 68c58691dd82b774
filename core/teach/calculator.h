#pragma once

#include "core/belief/combination.h"
#include "core/methods/method.h"

namespace beliefscope {

/// What a user types for one source of evidence.
struct TypedSource {
    /// How to read `text`: "masses", or the name of a method that turns logits into masses.
    std::string reading = "masses";
    /// Either masses separated by semicolons or line breaks, as in "a: 0.5; a, b: 0.3; anything: 0.2", or one logit for
    /// each class.
    std::string text;

    bool operator==(const TypedSource&) const = default;
};

struct CalculatorInput {
    std::string classNames = "cat, dog, bird";
    std::array<TypedSource, 2> sources{
        {{.text = "cat: 0.5; cat, dog: 0.3; anything: 0.2"}, {.text = "dog: 0.4; dog, bird: 0.2; anything: 0.4"}}};

    bool operator==(const CalculatorInput&) const = default;
};

/// Returns the methods that need nothing but logits. Of those whose beliefs are just the softmax, only one is listed.
std::vector<const Method*> logitReadings();

/// Parses a comma-separated list. Throws InputError unless it has 2 to 10 names, all different.
std::vector<std::string> parseClassNames(std::string_view text);

/// Returns the source's mass function, or nothing if its text is blank. If typed masses sum to less than 1, the rest
/// goes to Ω. Throws an InputError that quotes the part that is wrong.
std::optional<MassFunction> parseSource(const TypedSource& source, const std::vector<std::string>& classNames);

struct SetMeasures {
    ClassSet set;
    double mass = 0;
    double belief = 0;
    double plausibility = 0;
    /// BetP of the set. For ∅ it is m(∅), which is not shared out.
    double pignistic = 0;
};

/// Returns the measures of each single class and of each set that has mass, smallest set first.
std::vector<SetMeasures> measuresOf(const MassFunction& masses);

/// The intersection of one focal set from each source, and the product of their masses. Mass on ∅ is conflict.
struct FocalIntersection {
    ClassSet set;
    double mass = 0;
};

/// Returns all intersections, with a row for each focal set of `first` and a column for each of `second`.
Matrix<FocalIntersection> conflictTable(const MassFunction& first, const MassFunction& second);

}  // namespace beliefscope
