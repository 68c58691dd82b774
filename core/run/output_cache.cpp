#include "core/run/output_cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <unordered_set>

#include "core/base/folders.h"
#include "core/io/hash.h"

namespace beliefscope {
namespace {

/// Raise it whenever decoding, preprocessing or a back end would give other numbers than before.
constexpr int kVersion = 2;
constexpr std::size_t kKeySize = 32;
constexpr std::size_t kChecksumSize = sizeof(std::uint32_t);
constexpr std::uintmax_t kMostBytes = 8ULL << 30;

/// Deletes the least recently used files until the cache is within its limit.
void trim(const fs::path& folder) {
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error))
        files.emplace_back(entry->last_write_time(error), entry->path());
    std::sort(files.begin(), files.end(), std::greater());
    std::uintmax_t bytes = 0;
    for (std::size_t i = 1; i < files.size(); ++i) {
        const std::uintmax_t size = fs::file_size(files[i].second, error);
        if (!error && (bytes += size) > kMostBytes) fs::remove(files[i].second, error);
    }
}

template <class Value>
void appendBytes(std::string& bytes, std::span<const Value> values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

}  // namespace

OutputCache::OutputCache(const std::string& identity, const Outputs& like)
    : classes_(like.logits.columns()),
      features_(like.features.columns()),
      fromProbabilities_(like.fromProbabilities),
      recordSize_(kKeySize + sizeof(float) * (classes_ + features_) + kChecksumSize),
      file_(cacheFolder() / "outputs" / sha256(fmt::format("{} {} {}", kVersion, recordSize_, identity))) {
    std::error_code error;
    fs::create_directories(file_.parent_path(), error);
    descriptor_ = ::open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor_ < 0) {
        whyUnwritable_ = file_.parent_path().string() + ": " + std::generic_category().message(errno);
        return;
    }
    mayWrite_ =
        ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0;  // it fails if another program is storing the same outputs
    ::futimens(descriptor_, nullptr);
    trim(file_.parent_path());
    readIndex();
}

OutputCache::~OutputCache() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

std::string OutputCache::keyOf(const std::string& id, const char* file) {
    struct stat status {};
    if (::stat(file, &status) != 0) return {};
    return sha256(fmt::format("{} {}.{} {}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, id))
        .substr(0, kKeySize);
}

void OutputCache::readIndex() {
    // A last record that was cut short is not counted, and the next one is written over it.
    recordCount_ = static_cast<std::size_t>(std::max<off_t>(0, ::lseek(descriptor_, 0, SEEK_END))) / recordSize_;
    std::string key(kKeySize, '\0');
    for (std::size_t index = 0; index < recordCount_; ++index) {
        if (::pread(descriptor_, key.data(), kKeySize, static_cast<off_t>(index * recordSize_)) == kKeySize)
            index_[key] = index;
    }
}

bool OutputCache::readRecord(std::size_t index, std::string& record) const {
    record.resize(recordSize_);
    if (::pread(descriptor_, record.data(), recordSize_, static_cast<off_t>(index * recordSize_)) != std::ssize(record))
        return false;
    std::uint32_t stored = 0;
    std::memcpy(&stored, &record[recordSize_ - kChecksumSize], kChecksumSize);
    return stored == checksum(std::string_view(record).substr(0, recordSize_ - kChecksumSize));
}

bool OutputCache::fetch(const std::string& key, Outputs& outputs) const {
    const auto found = index_.find(key);
    std::string record;
    if (found == index_.end() || !readRecord(found->second, record) || !record.starts_with(key)) return false;
    std::vector<float> values(classes_ + features_);
    std::memcpy(values.data(), &record[kKeySize], sizeof(float) * values.size());
    outputs.logits.appendRow(std::span(values).first(classes_));
    outputs.features.appendRow(std::span(values).last(features_));
    outputs.fromProbabilities = fromProbabilities_;
    return true;
}

void OutputCache::writeRecords(std::size_t index, std::string_view records) {
    errno = ENOSPC;  // a short write does not set errno
    if (::pwrite(descriptor_, records.data(), records.size(), static_cast<off_t>(index * recordSize_)) ==
        std::ssize(records))
        return;
    whyUnwritable_ = file_.parent_path().string() + ": " + std::generic_category().message(errno);
    mayWrite_ = false;
}

void OutputCache::store(const std::vector<std::string>& keys, const Outputs& outputs) {
    std::string records;
    for (std::size_t row = 0; row < keys.size() && mayWrite_; ++row) {
        if (keys[row].empty()) continue;
        const std::size_t start = records.size();
        records += keys[row];
        appendBytes(records, outputs.logits.row(row));
        appendBytes(records, outputs.features.row(row));
        const std::uint32_t sum = checksum(std::string_view(records).substr(start));
        appendBytes(records, std::span(&sum, 1));
    }
    if (records.empty()) return;
    writeRecords(recordCount_, records);
    recordCount_ += records.size() / recordSize_;
}

void OutputCache::keepOnly(const std::vector<std::string>& keys) {
    if (!mayWrite_ || recordCount_ <= 2 * keys.size()) return;
    std::unordered_set<std::string> wanted(keys.begin(), keys.end());
    std::size_t kept = 0;
    std::string record;
    for (std::size_t index = 0; index < recordCount_ && mayWrite_; ++index) {
        if (readRecord(index, record) && wanted.erase(record.substr(0, kKeySize)) > 0) writeRecords(kept++, record);
    }
    if (mayWrite_ && ::ftruncate(descriptor_, static_cast<off_t>(kept * recordSize_)) == 0) recordCount_ = kept;
}

std::vector<float> cachedValues(const std::string& identity, std::size_t count,
                                const std::function<std::vector<float>()>& make) {
    if (identity.empty()) return make();
    Outputs record{Matrix<float>(0, count)};
    OutputCache cache(identity, record);
    const std::string key(kKeySize, '0');
    if (cache.fetch(key, record)) return record.logits.values();
    std::vector<float> values = make();
    cache.store({key}, {Matrix<float>(1, count, values)});
    return values;
}

}  // namespace beliefscope
