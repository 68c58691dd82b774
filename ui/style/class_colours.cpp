#include "ui/style/class_colours.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <map>

namespace beliefscope::ui {
namespace {

struct Assignment {
    std::array<std::vector<int>, 2> shown;
    std::map<int, int> numbers;
};

Assignment& assignment() {
    static Assignment current;
    return current;
}

}  // namespace

void keepColoursApart(ColourUser user, std::vector<int> classes) {
    Assignment& current = assignment();
    current.shown.at(static_cast<std::size_t>(user)) = std::move(classes);
    std::map<int, int> numbers;
    std::bitset<kAllColours> isTaken;
    const auto give = [&](int k, int number) {
        if (!isTaken[number] && numbers.try_emplace(k, number).second) isTaken[number] = true;
    };
    for (const std::vector<int>& shown : current.shown) {
        // A class that stays on screen keeps its colour.
        for (const int k : shown) {
            if (current.numbers.contains(k)) give(k, current.numbers.at(k));
        }
        for (const int k : shown) give(k, k % kUsualColours);
        for (const int k : shown) {
            for (int number = 0; number < kAllColours; ++number) give(k, number);
        }
    }
    current.numbers = std::move(numbers);
}

int colourNumberOf(int classIndex) {
    const auto& numbers = assignment().numbers;
    const auto found = numbers.find(classIndex);
    return found == numbers.end() ? classIndex % kUsualColours : found->second;
}

}  // namespace beliefscope::ui
