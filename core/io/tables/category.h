#pragma once

#include <map>
#include <string>
#include <vector>

namespace beliefscope {

/// A categorical column, such as each sample's camera or site.
class Category {
public:
    static constexpr int kNone = -1;

    explicit Category(std::string name) : name_(std::move(name)) {}

    const std::string& name() const { return name_; }
    /// Returns the distinct values, in order of first appearance.
    const std::vector<std::string>& values() const { return values_; }
    /// Returns the row's value as an index into `values`, or kNone if it has none.
    int indexAt(std::size_t row) const { return row < indices_.size() ? indices_[row] : kNone; }
    std::string_view at(std::size_t row) const {
        return indexAt(row) == kNone ? std::string_view() : values_[indices_[row]];
    }

    /// Sets a row's value. An empty value is ignored.
    void set(std::size_t row, std::string_view value) {
        if (value.empty()) return;
        const auto [entry, isNew] = known_.emplace(value, static_cast<int>(values_.size()));
        if (isNew) values_.emplace_back(value);
        if (row >= indices_.size()) indices_.resize(row + 1, kNone);
        indices_[row] = entry->second;
    }

private:
    std::string name_;
    std::vector<std::string> values_;
    std::map<std::string, int> known_;
    std::vector<int> indices_;
};

}  // namespace beliefscope
