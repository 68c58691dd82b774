#include "core/base/files.h"
#include "core/io/arrays/npz.h"
#include "core/io/images/image_folder.h"
#include "core/run/network_view.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

Image load(const fs::path& file) {
    return ImageSource{file.string()}.load();
}

}  // namespace

TEST_CASE("preprocessing is within a grey level of torchvision's") {
    constexpr Size kSquare{16, 16};
    const auto [name, steps] = GENERATE_COPY(
        table<std::string, Preprocessing>({{"crop", {.size = kSquare}},
                                           {"resize", {.size = kSquare, .resize = 21}},
                                           {"pad", {.size = kSquare, .resize = 11}},
                                           {"enlarge", {.size = Size{40, 40}}},
                                           {"squash", {.size = Size{12, 20}, .fit = Fit::Squash}},
                                           {"bicubic", {.size = kSquare, .interpolation = Interpolation::Bicubic}},
                                           {"grey", {.size = kSquare}}}));
    CAPTURE(name);
    const auto expected = NpzReader(fixture("images/torchvision.npz")).read(name).value().numbers<float>();
    CHECK(largestDifference(preprocess(load(fixture("images/noise.png")), steps, name == "grey" ? 1 : 3), expected) <
          1.01 / 255);
}

TEST_CASE("channels are red, green and blue, each with its own mean and deviation") {
    const TemporaryFolder folder;
    writePlainImage(folder / "red.ppm", {255, 0, 0});
    const Preprocessing steps{.size = Size{1, 1}, .mean = {.5, .25, 0}, .deviation = {.25, .5, 1}};
    CHECK(preprocess(load(folder / "red.ppm"), steps, 3) == std::vector<float>{2, -.5, 0});
}

TEST_CASE("a crop that is not square is covered by the image") {
    const Size size = GENERATE(Size{30, 10}, Size{10, 30}, Size{7, 9});
    const Image white{size, 3, std::vector<std::uint8_t>(3UL * size.height * size.width, 255)};
    CHECK(preprocess(white, {.size = Size{12, 20}}, 3) == std::vector<float>(720, 1));
}

TEST_CASE("16-bit grey keeps its brightness, and EXIF rotation is applied") {
    CHECK(load(fixture("images/grey16.png")).at(0, 0, 0) / 255.0 == near(.61, .005));
    CHECK(load(fixture("images/noise.jpg")).size == Size{37, 58});
    CHECK(load(fixture("images/turned.jpg")).size == Size{58, 37});
    CHECK(ImageSource{.file = fixture("images/turned.jpg"), .followsExif = false}.load().size == Size{37, 58});
}

TEST_CASE("a WebP is turned as its EXIF data says") {
    // It is stored as the rows 0 1 2 and 3 4 5.
    const auto [orientation, first, second] =
        GENERATE(table<int, int, int>({{2, 2, 1}, {3, 5, 4}, {4, 3, 4}, {5, 0, 3}, {6, 3, 0}, {7, 5, 2}, {8, 2, 5}}));
    const Image image = load(fixture("images/turned-" + std::to_string(orientation) + ".webp"));
    CHECK(image.size.width == (orientation > 4 ? 2 : 3));
    CHECK(image.at(0, 0, 0) == first);
    CHECK(image.at(0, 1, 0) == second);
}

TEST_CASE("each kind of file gives its colour") {
    const std::string name =
        GENERATE("palette.png", "alpha.png", "cmyk.jpg", "plain.tif", "plain.webp", "moving.webp", "moving.gif");
    CAPTURE(name);
    const Image image = load(fixture("images/" + name));
    CHECK(largestDifference(std::span(image.pixels).first(3), {200, 100, 30}) <= 2);
}

TEST_CASE("one white column in four shrinks to a flat grey") {
    Image stripes{{256, 256}, 3, std::vector<std::uint8_t>(3UL * 256 * 256)};
    for (std::size_t i = 0; i < stripes.pixels.size(); ++i) stripes.pixels[i] = i / 3 % 4 == 0 ? 255 : 0;
    const Image view = networkView(stripes, {.size = Size{32, 32}}, 3);
    for (int x = 1; x < 31; ++x) CHECK(view.at(16, x, 0) == near(64, 1));
}

TEST_CASE("an image that cannot be read is named with the cause") {
    const TemporaryFolder folder;
    const auto loadContent = [&](const std::string& content) {
        writeFile(folder / "bad.png", content);
        load(folder / "bad.png");
    };
    CHECK_THROWS_WITH(loadContent(""), Contains("bad.png") && Contains("empty"));
    CHECK_THROWS_WITH(loadContent("not pixels"), Contains("bad.png") && Contains("not an image"));
    CHECK_THROWS_WITH(loadContent("P6 900000 900000 255\n"), Contains("too many pixels"));
    CHECK_THROWS_WITH(loadContent(std::string("GIF89a\0\x30\0\x30\0\0\0;", 14)), Contains("too many pixels"));
    for (const char* name : {"images/moving.gif", "images/moving.webp"}) {
        const std::string whole = readFile(fixture(name));
        CHECK_THROWS_WITH(loadContent(whole.substr(0, whole.size() / 3)), Contains("cut short"));
    }
    for (const char* name : {"images/noise.png", "images/noise.jpg"}) {
        CHECK_THROWS_WITH(loadContent(readFile(fixture(name)).substr(0, 1200)), Contains("cut short"));
    }
}

TEST_CASE("a folder is listed as a person would expect") {
    const TemporaryFolder folder;
    for (const char* name : {"b/2.JPEG", "b/10.png", "a b/é.webp", "top.png", "a b/deep/x.bmp", ".DS_Store",
                             "b/._2.JPEG", "b/2.xml", ".ipynb_checkpoints/1.png"}) {
        writeFile(folder / name, "x");
    }
    fs::create_directory(folder / "empty");
    fs::create_directory_symlink(folder.path(), folder / "b/loop");
    const FolderListing listing = listImages(folder.path());
    CHECK(listing.images ==
          std::vector<std::string>{"a b/deep/x.bmp", "a b/é.webp", "b/10.png", "b/2.JPEG", "top.png"});
    CHECK(listing.subfolders == std::vector<std::string>{"a b", "b", "empty"});
    CHECK_THROWS_WITH(listImages(folder / "empty"), Contains("empty") && Contains("no images"));
}

TEST_CASE("sizes and channel values are read as typed") {
    CHECK(parseSize("32") == Size{32, 32});
    CHECK(parseSize("120x160") == Size{120, 160});
    CHECK(parseMean("0.5, 0.25,1") == std::vector<float>{.5, .25, 1});
    for (const char* text : {"0", "-3", "3x", "5000", "2.5"}) CHECK_THROWS_AS(parseSize(text), UsageError);
    for (const char* text : {"0,5", "a", "nan", "0", "1,1,1,1"}) CHECK_THROWS_AS(parseDeviation(text), UsageError);
}

}  // namespace beliefscope::test
