#include "core/io/tables/headers.h"

#include <algorithm>

#include "core/base/text.h"

namespace beliefscope {
namespace {

constexpr std::string_view kJoints = "_ .-:";

std::string plain(std::string_view header) {
    std::string words = asciiLower(header);
    std::replace(words.begin(), words.end(), '_', ' ');
    return words;
}

bool isAmong(const Words& words, std::string_view header) {
    return std::find(words.begin(), words.end(), plain(header)) != words.end();
}

std::optional<std::string> without(const std::string& word, const std::string& header) {
    const std::string lower = asciiLower(header);
    if (header.size() <= word.size()) return std::nullopt;
    if (lower.starts_with(word)) {
        const std::string rest = header.substr(word.size());
        if (rest.find_first_of(kJoints) == 0) return rest.substr(1);
        if (word.size() > 1 && parseNumber<unsigned>(rest)) return rest;
    }
    const std::size_t joint = header.size() - word.size() - 1;
    if (word.size() > 1 && lower.ends_with(word) && kJoints.find(header[joint]) != std::string::npos)
        return header.substr(0, joint);
    return std::nullopt;
}

}  // namespace

std::optional<std::size_t> classHeaderRank(std::string_view header) {
    static const Words words{"label",        "class",      "true label", "true class", "y true",
                             "ground truth", "truth",      "true",       "actual",     "labels",
                             "classes",      "class name", "target",     "class id",   "category",
                             "species",      "variety",    "diagnosis",  "gt",         "y"};
    const auto found = std::find(words.begin(), words.end(), plain(header));
    return found == words.end() ? std::nullopt : std::optional<std::size_t>(found - words.begin());
}

bool isIdHeader(std::string_view header) {
    static const Words words{"id",       "name",      "sample",   "file",       "path",     "image",
                             "filename", "file name", "image id", "image name", "sample id"};
    return isAmong(words, header);
}

bool isIndexHeader(std::string_view header) {
    static const Words words{"", "#", "index", "idx", "row", "unnamed: 0"};
    return isAmong(words, header);
}

bool isSummaryHeader(std::string_view header) {
    static const Words words{"pred", "preds", "y pred",  "y hat", "top",    "top1",    "confidence",
                             "conf", "loss",  "entropy", "max",   "margin", "correct", "uncertainty"};
    const std::string name = plain(header);
    return isAmong(words, header) || name.starts_with("pred ") || name.starts_with("predict") ||
           ((name.starts_with("index ") || name.starts_with("label ")) && parseNumber<unsigned>(name.substr(6)));
}

bool isMetadataHeader(std::string_view header) {
    static const Words words{"fold", "split", "set", "camera", "site", "date", "time", "epoch", "batch", "source"};
    return isAmong(words, header);
}

std::optional<ScoreHeader> scoreHeader(const std::string& header) {
    static const std::vector<std::pair<ScoreWord, Words>> kinds{
        {ScoreWord::Logit, {"logits", "logit"}},
        {ScoreWord::Probability, {"probability", "probs", "proba", "prob"}},
        {ScoreWord::Other, {"score", "p"}}};
    for (const auto& [kind, words] : kinds) {
        for (const std::string& word : words) {
            if (auto name = without(word, header)) return ScoreHeader{kind, std::move(*name)};
        }
    }
    return std::nullopt;
}

}  // namespace beliefscope
