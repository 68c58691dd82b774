#pragma once

#include <array>
#include <string>

#include "core/belief/combination.h"
#include "core/methods/method.h"

namespace beliefscope {

/// What a user types for one source of evidence.
struct TypedSource {
    /// "masses", or the name of a method that turns logits into them.
    std::string reading = "masses";
    /// Masses: "a: 0.5; a, b: 0.3; anything: 0.2", parted by semicolons or lines. Logits: one number for each class.
    std::string text;

    bool operator==(const TypedSource&) const = default;
};

struct CalculatorInput {
    std::string classNames = "cat, dog, bird";
    std::array<TypedSource, 2> sources{
        {{.text = "cat: 0.5; cat, dog: 0.3; anything: 0.2"}, {.text = "dog: 0.4; dog, bird: 0.2; anything: 0.4"}}};

    bool operator==(const CalculatorInput&) const = default;
};

/// The methods that need nothing but logits: each that makes sets, and one for the plain softmax.
std::vector<const Method*> logitReadings();

/// Throws InputError unless there are 2 to 10 different names.
std::vector<std::string> parseClassNames(std::string_view text);

/// Nothing for a blank text. What typed masses leave of 1 goes to Ω. Throws InputError with the part that is wrong.
std::optional<MassFunction> parseSource(const TypedSource& source, const std::vector<std::string>& classNames);

struct SetMeasures {
    ClassSet set;
    double mass = 0;
    double belief = 0;
    double plausibility = 0;
    /// For ∅ it is the mass, which is not shared out.
    double pignistic = 0;
};

/// Of each single class and each set that has mass, smallest first.
std::vector<SetMeasures> measuresOf(const MassFunction& masses);

/// Where two sources' focal sets meet, and with what mass. What meets in ∅ is their conflict.
struct Meeting {
    ClassSet set;
    double mass = 0;
};

/// A row for each focal set of `first`, and a column for each of `second`.
Matrix<Meeting> conflictTable(const MassFunction& first, const MassFunction& second);

}  // namespace beliefscope
