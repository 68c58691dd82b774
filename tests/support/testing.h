#pragma once
// Needs only core/base, so that the network's tests can use it. Tests run in the repository's root.

#include <catch2/catch.hpp>
#include <unistd.h>

#include <filesystem>
#include <iostream>

#include "core/base/error.h"
#include "core/base/folders.h"
#include "core/base/matrix.h"

namespace beliefscope::test {

using Catch::Contains;

inline fs::path fixture(const std::string& name) {
    return fs::absolute("tests/fixtures") / name;
}

inline Approx near(double value, double margin = 1e-6) {
    return Approx(value).epsilon(0).margin(margin);
}

template <class Actual, class Expected = std::vector<double>>
double largestDifference(const Actual& actual, const Expected& expected) {
    REQUIRE(std::size(actual) == std::size(expected));
    double largest = 0;
    for (std::size_t i = 0; i < std::size(actual); ++i) {
        const double difference = std::abs(static_cast<double>(actual[i]) - static_cast<double>(expected[i]));
        if (std::isnan(difference)) return difference;
        largest = std::max(largest, difference);
    }
    return largest;
}

inline Matrix<float> matrixOf(const std::vector<std::vector<float>>& rows) {
    Matrix<float> matrix;
    for (const auto& row : rows) matrix.appendRow(row);
    return matrix;
}

/// Ends the program with the status that CTest reports as skipped. For tests that CTest runs by themselves.
[[noreturn]] inline void skip(const std::string& why) {
    std::cout << "skipped: " << why << std::endl;
    std::_Exit(77);
}

/// Where the build unpacked the archives that are not part of the repository.
inline fs::path thirdPartyData() {
    const char* unpacked = std::getenv("BELIEFSCOPE_TEST_DATA");
    if (unpacked == nullptr || !fs::exists(unpacked))
        skip("the third-party data is not there; see docs/development.md");
    return unpacked;
}

}  // namespace beliefscope::test
