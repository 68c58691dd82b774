#include <fstream>

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

struct CachedStudy {
    CachedStudy() { fs::remove_all(cacheFolder()); }

    /// It checks that the outputs are those of a run without the cache.
    std::size_t countFromCache() const {
        StudySpec uncached = spec;
        uncached.usesCache = false;
        const Study expected = openStudy(uncached);
        const Study study = openStudy(spec);
        CHECK(expected.model().cached == 0);
        CHECK(idsOf(study) == idsOf(expected));
        CHECK(largestDifference(allOf(study.outputs().logits).values(), allOf(expected.outputs().logits).values()) <
              1e-6);
        CHECK(largestDifference(allOf(study.outputs().features).values(), allOf(expected.outputs().features).values()) <
              1e-6);
        return study.model().cached;
    }

    static fs::path cacheFile() { return fs::directory_iterator(cacheFolder() / "outputs")->path(); }

    TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 40);
};

}  // namespace

TEST_CASE_METHOD(CachedStudy, "reopening runs the network only on new or changed images") {
    CHECK(countFromCache() == 0);
    CHECK(countFromCache() == 120);

    const fs::path changed = spec.data / "green/3.ppm";
    const auto time = fs::last_write_time(changed);
    writePlainImage(changed, {255, 255, 0});  // of the same size
    fs::last_write_time(changed, time + std::chrono::milliseconds(1));
    writePlainImage(spec.data / "blue/new.ppm", {0, 0, 9});
    fs::remove(spec.data / "red/0.ppm");
    CHECK(countFromCache() == 118);

    writePlainImage(changed, {0, 255, 255}, {9, 9});
    fs::last_write_time(changed, time + std::chrono::milliseconds(1));
    CHECK(countFromCache() == 119);
}

TEST_CASE_METHOD(CachedStudy, "the cache is keyed by the model's content and the preprocessing") {
    countFromCache();
    fs::copy_file(spec.model, folder / "renamed.pt");
    spec.model = folder / "renamed.pt";
    CHECK(countFromCache() == 120);

    fs::copy_file(fixture("models/not-finite.pt"), spec.model, fs::copy_options::overwrite_existing);
    CHECK(countFromCache() == 0);
    spec.preprocessing.mean = {.0001F};
    CHECK(countFromCache() == 0);
    spec.preprocessing.interpolation = Interpolation::Bicubic;
    CHECK(countFromCache() == 0);
    spec.followsExif = false;
    CHECK(countFromCache() == 0);
}

TEST_CASE_METHOD(CachedStudy, "a damaged or unfinished entry is computed again, and the rest are kept") {
    countFromCache();
    std::string content = readFile(cacheFile());
    std::mt19937_64 random(GENERATE(range(0, 5)));
    content[random() % (content.size() / 2)] ^= 1;
    content.pop_back();
    writeFile(cacheFile(), content);
    CHECK(countFromCache() == 118);
    CHECK(countFromCache() == 120);
}

TEST_CASE_METHOD(CachedStudy, "a cancelled run resumes") {
    const std::stop_source stop;
    std::size_t done = 0;
    const auto stopEarly = [&](const Progress& progress) {
        done = progress.done;
        if (done > 0) stop.request_stop();
    };
    spec = colourSpec(folder, 1500);
    CHECK_THROWS_AS(openStudy(spec, {stop.get_token(), stopEarly}), Cancelled);
    CHECK(done > 0);
    CHECK(countFromCache() >= done);
}

TEST_CASE_METHOD(CachedStudy, "entries of images that have changed do not pile up") {
    openStudy(spec);
    const std::uintmax_t size = fs::file_size(cacheFile());
    for (std::uint64_t seed = 1; seed < 6; ++seed) {
        writeColourFolders(spec.data, 40, seed);
        openStudy(spec);
        CHECK(fs::file_size(cacheFile()) <= 2 * size);
        CHECK(countFromCache() == 120);
    }
}

TEST_CASE_METHOD(CachedStudy, "a cache that cannot be written gets a warning, and the study opens") {
    fs::create_directories(cacheFolder());
    writeFile(cacheFolder() / "outputs", "a file in the folder's place");
    CHECK(countFromCache() == 0);
    CHECK_THAT(joined(openStudy(spec).warnings), Contains("cannot be cached"));
    fs::remove_all(cacheFolder());
}

}  // namespace beliefscope::test
