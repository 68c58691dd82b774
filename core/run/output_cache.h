#pragma once

#include <filesystem>
#include <unordered_map>

#include "core/base/outputs.h"

namespace beliefscope {

/// One model's outputs for the images of one set, on disk. It is a log of records of one size, each with its key and
/// a checksum, so a kill or a damaged byte costs one record and no more. Nothing here throws: a cache that cannot be
/// read is empty, and one that cannot be written says so.
class OutputCache {
public:
    /// `identity` covers all else that the outputs depend on. `like` gives their widths and form.
    OutputCache(const std::string& identity, const Outputs& like);
    OutputCache(const OutputCache&) = delete;
    OutputCache& operator=(const OutputCache&) = delete;
    ~OutputCache();

    /// From a sample's id in its set, and the size and time of the file that holds it. Empty where that is not there.
    static std::string keyOf(const std::string& id, const char* file);

    /// Appends the stored row to `outputs`, where there is a sound one. Any thread may call it.
    bool fetch(const std::string& key, Outputs& outputs) const;
    /// One key for each row.
    void store(const std::vector<std::string>& keys, const Outputs& outputs);
    /// Drops the records of images that have changed or gone, once they are the greater part.
    void keepOnly(const std::vector<std::string>& keys);

    /// Empty while all is well.
    const std::string& whyUnwritable() const { return whyUnwritable_; }

private:
    void readIndex();
    bool readRecord(std::size_t index, std::string& record) const;
    void writeRecords(std::size_t index, std::string_view records);

    std::size_t classes_;
    std::size_t features_;
    bool fromProbabilities_;
    std::size_t recordSize_;
    std::filesystem::path file_;
    int descriptor_ = -1;
    bool mayWrite_ = false;
    std::size_t recordCount_ = 0;
    std::unordered_map<std::string, std::size_t> index_;  ///< as the file was when it was opened
    std::string whyUnwritable_;
};

}  // namespace beliefscope
