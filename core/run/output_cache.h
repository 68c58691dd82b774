#pragma once

#include <functional>
#include <unordered_map>

#include "core/base/outputs.h"
#include "core/base/paths.h"

namespace beliefscope {

/// One model's outputs for the images of one set, on disk. The file is a log of equal-sized records, each with its key
/// and a checksum, so a crash or a damaged byte costs only one record. Nothing here throws. An unreadable cache is
/// empty, and an unwritable one reports it through `whyUnwritable`.
class OutputCache {
public:
    /// `identity` covers everything but the image that the outputs depend on. `like` gives their widths and form.
    OutputCache(const std::string& identity, const Outputs& like);
    OutputCache(const OutputCache&) = delete;
    OutputCache& operator=(const OutputCache&) = delete;
    ~OutputCache();

    /// Makes a key from a sample's id and its file's size and time. The key is empty if the file does not exist.
    static std::string keyOf(const std::string& id, const char* file);

    /// Appends the stored row to `outputs` if there is an intact one. Any thread may call it.
    bool fetch(const std::string& key, Outputs& outputs) const;
    /// Stores each row of `outputs` under its key.
    void store(const std::vector<std::string>& keys, const Outputs& outputs);
    /// Drops the records of images that have changed or gone, once those are the majority.
    void keepOnly(const std::vector<std::string>& keys);

    /// It is empty unless a write has failed.
    const std::string& whyUnwritable() const { return whyUnwritable_; }

private:
    void readIndex();
    bool readRecord(std::size_t index, std::string& record) const;
    void writeRecords(std::size_t index, std::string_view records);

    std::size_t classes_;
    std::size_t features_;
    bool fromProbabilities_;
    std::size_t recordSize_;
    fs::path file_;
    int descriptor_ = -1;
    bool mayWrite_ = false;
    std::size_t recordCount_ = 0;
    std::unordered_map<std::string, std::size_t> index_;  ///< the records that the file had when it was opened
    std::string whyUnwritable_;
};

/// Returns the `count` values that are cached under `identity`. If there are none, it calls `make` and caches its
/// result. With an empty identity, nothing is cached.
std::vector<float> cachedValues(const std::string& identity, std::size_t count,
                                const std::function<std::vector<float>()>& make);

}  // namespace beliefscope
