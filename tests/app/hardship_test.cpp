#include <zip.h>
#include <zlib.h>

#include <csignal>

#include "core/io/arrays/npz.h"
#include "tests/app/shell.h"

namespace beliefscope::test {
namespace {

using namespace std::string_literals;

/// An archive whose member says that it unpacks to `size` bytes, of which it holds only the header and some zeros.
void writeBomb(const fs::path& file, const std::string& shape, zip_uint64_t size) {
    std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + shape + "), }";
    header.resize(118, ' ');
    const std::string content = "\x93NUMPY\x01\0\x76\0"s + header + std::string(1 << 20, '\0');
    std::string packed(compressBound(content.size()), '\0');
    uLongf length = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(content.data()),
             content.size());
    packed = packed.substr(2, length - 2);  // without zlib's own header
    packed.resize(size / 1000);             // as long as a real one would be

    const auto bytes = [](zip_uint64_t value, std::size_t count) {
        return std::string(reinterpret_cast<const char*>(&value), count);
    };
    const std::string name = "logits.npy";
    const std::string entry = bytes(20, 2) + bytes(0, 2) + bytes(ZIP_CM_DEFLATE, 2) + bytes(0, 8) +
                              bytes(packed.size(), 4) + bytes(size, 4) + bytes(name.size(), 4);
    const std::string member = "PK\3\4" + entry + name + packed;
    const std::string list = "PK\1\2" + bytes(20, 2) + entry + std::string(14, '\0') + name;
    writeFile(file, member + list + "PK\5\6" + bytes(0, 4) + bytes(0x10001, 4) + bytes(list.size(), 4) +
                        bytes(member.size(), 4) + bytes(0, 2));
}

}  // namespace

TEST_CASE_METHOD(Shell, "input past a limit is refused with a gigabyte of memory") {
#ifndef __SANITIZE_ADDRESS__  // which reserves terabytes
    limits = {"--data=1000000000"};
#endif
    colourSpec(folder);
    fs::copy_file(fixture("models/traced.pt"), folder / "model.pt");
    writeFile(folder / "huge/1.ppm", "P6 40000 40000 255\nxyz");
    writeBomb(folder / "rows.npz", "400000000, 2", 3'200'000'128);
    writeBomb(folder / "padded.npz", "2, 2", 3'200'000'128);
    std::string array = NpyArray::of(Matrix<float>(2, 2)).serialised();
    writeFile(folder / "shape.npy", array.replace(array.find("(2, 2,), }"), 20, "(900000, 900000), } "));
    writeFile(folder / "many-idx3-ubyte", "\0\0\x08\x03\0\x10\0\0\0\0\x08\0\0\0\x08\0"s + "xyz");
    writeFile(folder / "deep.json", R"({"classes": )" + std::string(200'000, '['));
    const auto [arguments, cause] =
        GENERATE(table<std::string, std::string>({{"--model model.pt --data huge --size 8", "too many pixels"},
                                                  {"--data rows.npz", "400000000"},
                                                  {"--data padded.npz", "takes 16 bytes"},
                                                  {"--data shape.npy", "900000×900000"},
                                                  {"--model model.pt --data many-idx3-ubyte", "GiB"},
                                                  {"--model model.pt --data data --classes deep.json", "32"},
                                                  {"--project deep.json", "32"}}));
    const Outcome outcome = run(("analyze " + arguments).c_str());
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.error, Contains(cause));
}

TEST_CASE_METHOD(Shell, "a full disk leaves earlier results whole, and a run goes on without its cache") {
    colourSpec(folder, 40);
    const QString study = "analyze --data data --size 8 --json --model " + QString(fixture("models/traced.pt").c_str());
    succeed(study + " --no-cache --out results");
    const std::string before = readFile(folder / "results/samples.csv");

    // A write past this size fails as one to a full disk does, once its signal is ignored.
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    limits = {"--fsize=2000"};
    const Outcome cached = run(study);
    const Outcome written = run(study + " --no-cache --method msp --out results");
    std::signal(SIGXFSZ, handler);
    CHECK(Json::parse(cached.out)["samples"] == 120);
    CHECK_THAT(cached.error, Contains("cannot be cached"));
    CHECK(written.status == 1);
    CHECK_THAT(written.error, Contains("cannot be written"));
    CHECK(readFile(folder / "results/samples.csv") == before);
    CHECK(std::distance(fs::directory_iterator(folder / "results"), {}) == 4);
    limits.clear();
    CHECK(Json::parse(succeed(study))["accuracy"] == Json::parse(cached.out)["accuracy"]);
}

TEST_CASE_METHOD(Shell, "a folder that cannot be written in is named before the run, or done without") {
    colourSpec(folder);
    const QString study = "analyze --data data --size 8 --model " + QString(fixture("models/traced.pt").c_str());
    // Not even root can make a file in /proc.
    const Outcome refused = run(study + " --out /proc");
    CHECK(refused.status == 1);
    CHECK_THAT(refused.error, Contains("/proc"));
    for (const char* name : {"XDG_CACHE_HOME", "XDG_STATE_HOME"}) environment.insert(name, "/proc");
    const Outcome uncached = run(study);
    CHECK(uncached.status == 0);
    CHECK_THAT(uncached.error, Contains("cannot be cached"));
}

}  // namespace beliefscope::test
