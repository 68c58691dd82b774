// Seeded mutations of sound files. A reader may take one or refuse it with a message, and nothing else.
#include <fstream>

#include "core/base/files.h"
#include "core/fuse/frame_file.h"
#include "core/io/arrays/npz.h"
#include "core/io/images/idx.h"
#include "core/io/models/class_names.h"
#include "core/io/tables/dissimilarities.h"
#include "core/project/project.h"
#include "core/run/open_study.h"
#include "core/scene/lesson.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

using namespace std::string_literals;

struct Target {
    std::string name;
    std::string content;
    std::function<void(const fs::path&)> read;
};

std::string mutated(std::string content, std::mt19937_64& random) {
    static const std::vector<std::string> tokens{"0",
                                                 "-1",
                                                 "1e999",
                                                 "4294967296",
                                                 "99999999999999999999",
                                                 "nan",
                                                 "null",
                                                 "true",
                                                 "[]",
                                                 "{}",
                                                 "\"\"",
                                                 ",",
                                                 ":",
                                                 "\n",
                                                 "\"",
                                                 "'",
                                                 "(",
                                                 ")",
                                                 "@",
                                                 "## ",
                                                 "\xFF\xFF\xFF\x7F",
                                                 "\xC3",
                                                 "\0"s,
                                                 "\0\0\0\0"s};
    for (std::size_t edits = 1 + random() % 3; edits > 0 && !content.empty(); --edits) {
        const std::size_t place =
            random() % (random() % 2 == 0 ? content.size() : std::min<std::size_t>(content.size(), 96));
        const std::string& token = tokens[random() % tokens.size()];
        const std::size_t word = content.find_first_of(",:\n )]}", place) - place;
        switch (random() % 7) {
            case 0: content[place] = static_cast<char>(random()); break;
            case 1: content.erase(place, 1 + random() % 8); break;
            case 2: content.insert(place, token); break;
            case 3: content.replace(place, token.size(), token); break;
            case 4: content.replace(place, std::min<std::size_t>(word, 40), token); break;
            case 5: content.insert(place, content.substr(random() % content.size(), random() % 40)); break;
            default: content.resize(random() % 4 == 0 ? place : content.size());
        }
    }
    return content;
}

void readWholeArray(const fs::path& file) {
    const NpyArray array = readNpy(file);
    array.texts();
    if (!array.isText()) readNpyTable(file);
}

std::vector<Target> targets() {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "a.npz", drawClouds({.samples = 3, .classes = 2, .features = 2}));
    std::string fortran = NpyArray::of(Matrix<int>(3, 4)).serialised();
    fortran.replace(fortran.find("False"), 5, "True ").replace(fortran.find('<'), 1, ">");
    const auto open = [](const fs::path& file) { openStudy({.data = file}); };
    return {{"floats.npy", NpyArray::of(matrixOf({{1, 2, 3}, {4, 5, 6}})).serialised(), readWholeArray},
            {"fortran.npy", fortran, readWholeArray},
            {"words.npy", NpyArray::of(std::vector<std::string>{"cat", "żubr"}).serialised(), readWholeArray},
            {"outputs.npz", readFile(folder / "a.npz"), open},
            {"images-idx3-ubyte", "\0\0\x08\x03\0\0\0\x02\0\0\0\x02\0\0\0\x03"s + std::string(12, 'x'),
             [](const fs::path& file) {
                 for (const ImageSource& image : readIdxImages(file)) image.load();
             }},
            {"labels-idx1-ubyte", "\0\0\x08\x01\0\0\0\x03\1\2\3"s, readIdxLabels},
            {"classes.txt", "n01440764 tench, Tinca tinca\nn01443537 goldfish\nn01484850 shark\n", readClassNames},
            {"keras.json", R"({"0": ["n01", "tench"], "1": ["n02", "goldfish"]})", readClassNames},
            {"config.json", R"({"id2label": {"0": "cat", "1": "dog"}, "class_to_idx": {"cat": 0, "dog": 1}})",
             readClassNames},
            {"study.beliefscope", readFile(fixture("projects/version-1.beliefscope")), readProject},
            {"prototypes.lesson", readFile("resources/lessons/7-prototypes.lesson"), readLesson},
            {"butterfly.lesson", readFile("resources/lessons/9-butterfly.lesson"), readLesson},
            {"table.csv", "id,label,p_cat,p_dog\na,cat,.9,.1\nb,dog,.2,.8\nc,dog,.5,.5\n", open},
            {"matrix.csv", ",a,b,c\na,0,1.5,4\nb,1.5,0,3\nc,4,3,0\n", readDissimilarities},
            {"frame.csv", "model,class,fine\n,cat,tabby\nm,cat,other\n,dog,pug\n", [](const fs::path& file) {
                 buildFrame({{"m", {"cat", "dog"}}}, readFrameFile(file));
             }}};
}

}  // namespace

TEST_CASE("a damaged file is read or refused, and never crashes its reader", "[.fuzz]") {
    const TemporaryFolder folder;
    for (const Target& target : targets()) {
        const auto isRead = [&](const std::string& content) {
            std::ofstream(folder / target.name, std::ios::binary) << content;
            try {
                target.read(folder / target.name);
                return true;
            } catch (const InputError&) {
                return false;
            }
        };
        CAPTURE(target.name);
        REQUIRE(isRead(target.content));
        std::mt19937_64 random(Catch::rngSeed());
        int refused = 0;
        for (int round = 0; round < 4000; ++round) {
            const std::string content = mutated(target.content, random);
            CAPTURE(round, content.substr(0, 400));
            REQUIRE_NOTHROW(refused += isRead(content) ? 0 : 1);
        }
        CHECK(refused > 0);
    }
}

}  // namespace beliefscope::test
