#include "core/io/models/class_names.h"

#include <fmt/core.h>

#include <set>

#include "core/base/rows.h"
#include "core/io/json.h"
#include "core/io/text_file.h"

namespace beliefscope {
namespace {

constexpr std::size_t kWnidLength = 9;

std::string loosened(std::string_view name) {
    std::string loose = folded(trimmed(name));
    std::replace(loose.begin(), loose.end(), '_', ' ');
    return loose;
}

bool startsWithWnid(std::string_view line) {
    return line.size() > kWnidLength && line[0] == 'n' && parseNumber<unsigned>(line.substr(1, kWnidLength - 1)) &&
           std::string_view(" \t,:").find(line[kWnidLength]) != std::string::npos;
}

/// Shortens each label to its first synonym, so that "tench, Tinca tinca" is shown as "tench". If too many short names
/// would be the same, the full labels are kept.
ClassNames withSynonyms(const Words& labels) {
    ClassNames classes;
    for (const std::string& label : labels) {
        Words& aliases = classes.aliases.emplace_back();
        for (const std::string_view synonym : split(label, ',')) aliases.emplace_back(trimmed(synonym));
        classes.names.push_back(aliases.front());
        aliases.push_back(label);
    }
    if (100 * std::set(classes.names.begin(), classes.names.end()).size() <
        99 * std::set(labels.begin(), labels.end()).size())
        classes.names = labels;
    return classes;
}

/// Returns the names in lines such as "0 cat" or "1: dog", if their numbers count the lines from 0 or from 1.
std::optional<Words> withoutIndices(const Words& lines) {
    std::map<std::size_t, std::string> names;
    for (const std::string_view line : lines) {
        const std::size_t end = line.find_first_of(" \t:,;");
        const auto index = parseNumber<std::size_t>(line.substr(0, end));
        const std::size_t start = line.find_first_not_of(" \t:,;", end);
        if (!index || start == std::string_view::npos) return std::nullopt;
        names[*index] = line.substr(start);
    }
    if (names.size() != lines.size() || names.size() < 2 || names.begin()->first > 1 ||
        names.rbegin()->first + 1 != names.begin()->first + names.size())
        return std::nullopt;
    const auto ordered = collect<std::string>(names, [](const auto& entry) { return entry.second; });
    // In "1 star" and "2 stars", the numbers are part of the names.
    const bool isOneWord = std::ranges::all_of(ordered, [&](const std::string& name) {
        return name.starts_with(ordered.back()) || ordered.back().starts_with(name);
    });
    return isOneWord ? std::nullopt : std::optional(ordered);
}

ClassNames fromNames(Words lines) {
    if (!std::all_of(lines.begin(), lines.end(), startsWithWnid)) return {std::move(lines)};
    Words labels;
    for (const std::string& line : lines) labels.emplace_back(trimmed(std::string_view(line).substr(kWnidLength + 1)));
    ClassNames classes = withSynonyms(labels);
    for (std::size_t k = 0; k < lines.size(); ++k) classes.aliases[k].push_back(lines[k].substr(0, kWnidLength));
    return classes;
}

ClassNames fromLines(Words lines) {
    if (const auto names = withoutIndices(lines)) {
        ClassNames classes = fromNames(*names);
        classes.aliases.resize(lines.size());
        // A folder may be named as the whole line is.
        std::ranges::sort(lines, isNaturallyBefore);
        for (std::size_t k = 0; k < lines.size(); ++k) classes.aliases[k].push_back(lines[k]);
        return classes;
    }
    return fromNames(std::move(lines));
}

/// Returns the values of {"0": a, "1": b}, or the keys of {"a": 0, "b": 1}, in index order.
Json inIndexOrder(const Json& object) {
    Json list(object.size(), nullptr);
    for (const auto& item : object.items()) {
        const bool isKeyTheName = item.value().is_number_unsigned();
        const auto index = isKeyTheName ? item.value().get<std::size_t>() : parseNumber<std::size_t>(item.key());
        if (!index || *index >= list.size() || !list[*index].is_null())
            throw UsageError(fmt::format("its {} classes are not numbered 0 to {}, each once: see \"{}\"", list.size(),
                                         list.size() - 1, item.key()));
        list[*index] = isKeyTheName ? Json(item.key()) : item.value();
    }
    return list;
}

ClassNames fromList(const Json& list) {
    ClassNames classes;
    for (const Json& entry : list) {
        Words names =
            entry.is_array() ? entry.get<Words>() : Words{entry.is_number() ? entry.dump() : entry.get<std::string>()};
        if (names.empty()) throw UsageError("one of its classes has no name");
        classes.names.push_back(names.back());  // Keras lists the wnid first
        classes.aliases.push_back(std::move(names));
    }
    return classes;
}

ClassNames fromJson(const Json& json) {
    if (json.contains("classes")) {
        ClassNames classes{fromList(json["classes"]).names, json.value("aliases", std::vector<Words>())};
        classes.aliases.resize(classes.names.size());
        return classes;
    }
    if (!json.contains("id2label")) return {};
    const ClassNames classes = withSynonyms(fromList(inIndexOrder(json["id2label"])).names);
    return classes.names.empty() || classes.names.front() == "LABEL_0" ? ClassNames() : classes;
}

ClassNames fromListOrObject(const Json& json) {
    if (json.contains("classes") || json.contains("id2label")) return fromJson(json);
    return json.is_array() ? fromList(json) : fromList(inIndexOrder(json));
}

/// Rewrites what Python prints for a list or a dictionary of names, such as {0: 'cat'}, as JSON.
std::string jsonOfPython(std::string_view text) {
    std::string json;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (const char quote = text[i]; quote == '\'' || quote == '"') {
            std::string name;
            while (++i < text.size() && text[i] != quote)
                name += text[i] == '\\' && i + 1 < text.size() ? text[++i] : text[i];
            json += Json(name).dump(-1, ' ', false, Json::error_handler_t::replace);
        } else if (const std::size_t number = json.find_last_not_of("0123456789") + 1;
                   text[i] == ':' && number < json.size()) {
            json.insert(number, 1, '"').append("\":");
        } else {
            json += text[i];
        }
    }
    return json;
}

bool isJson(std::string_view text) {
    return text.starts_with('{') ||
           (text.starts_with('[') && (Json::accept(text) || trimmed(text.substr(1)).starts_with('"')));
}

}  // namespace

ClassNames classNamesInJson(const fs::path& file, std::string_view text) {
    return readJson(file, text, fromJson);
}

ClassNames readClassNames(const fs::path& file) {
    const std::string text = readText(file, 16);
    ClassNames classes;
    if (isJson(trimmed(text))) {
        classes = readJson(file, text, fromListOrObject);
    } else {
        Words lines;
        for (const std::string_view line : split(text, '\n')) {
            if (!trimmed(line).empty()) lines.emplace_back(trimmed(line));
        }
        classes = fromLines(std::move(lines));
    }
    if (classes.names.empty()) throw InputError(file, "it names no classes");
    return classes;
}

ClassNames classNamesInMetadata(const fs::path& file, std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('{') || text.starts_with('['))
        return readJson(file, Json::accept(text) ? std::string(text) : jsonOfPython(text), fromListOrObject);
    Words names;
    for (const std::string_view name : split(text, text.find('\n') != std::string::npos ? '\n' : ','))
        names.emplace_back(trimmed(name));
    return names.size() > 1 ? fromLines(std::move(names)) : ClassNames();
}

ClassFinder::ClassFinder(const ClassNames& classes) : indexCount_(classes.names.size()) {
    for (std::size_t k = 0; k < classes.names.size(); ++k) {
        exact_[classes.names[k]].push_back(static_cast<int>(k));
        loose_[loosened(classes.names[k])].push_back(static_cast<int>(k));
        if (parseNumber<std::size_t>(classes.names[k]).value_or(k) != k) indexCount_ = 0;
    }
    for (int k = 0; k < std::ssize(classes.aliases); ++k) {
        for (const std::string& alias : classes.aliases[k]) {
            std::vector<int>& named = aliases_[loosened(alias)];
            if (named.empty() || named.back() != k) named.push_back(k);
        }
    }
}

std::vector<int> ClassFinder::find(std::string_view name, bool mayBeIndex) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    for (const Index* index : {&loose_, &aliases_}) {
        if (const auto found = index->find(loosened(name)); found != index->end()) return found->second;
    }
    const auto number = parseNumber<std::size_t>(name);
    if (mayBeIndex && number && *number < indexCount_) return {static_cast<int>(*number)};
    return {};
}

}  // namespace beliefscope
