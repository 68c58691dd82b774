#include "ui/opening/intake.h"

#include <QBuffer>
#include <QUrl>

#include "core/io/images/image_folder.h"
#include "core/project/drafts.h"
#include "core/run/runner.h"

namespace beliefscope::ui {
namespace {

std::vector<fs::path> filesIn(const QMimeData& content) {
    std::vector<fs::path> files;
    for (const QUrl& url : content.urls()) {
        if (url.isLocalFile()) files.emplace_back(url.toLocalFile().toStdString());
    }
    const QImage image = files.empty() ? content.imageData().value<QImage>() : QImage();
    if (image.isNull()) return files;
    QBuffer png;
    image.save(&png, "PNG", 90);  // favours speed over size
    return {keepPastedImage(png.data().toStdString())};
}

}  // namespace

bool Intake::canTake(const QMimeData& content) {
    return content.hasImage() || content.urls().value(0).isLocalFile();
}

void Intake::take(const QMimeData& content) try {
    const std::vector<fs::path> files = filesIn(content);
    if (files.empty()) throw InputError("There is no image or file to paste.");
    if (files.front().extension() == kProjectEnding) return projects_.openFile(files.front());
    if (files.front().extension() == kLessonEnding) return lessons_.openFile(files.front());
    if (session_.analysis() && std::ranges::all_of(files, isImageName)) {
        if (imageRunnerOf(*session_.study()) == nullptr)
            throw InputError("Judging an image takes a model, and this study has none that takes images.");
        return session_.addImages(files);
    }
    dialog_.takeDropped(files);
    dialog_.open();
} catch (const InputError& error) {
    emit session_.failed(error.what());
}

}  // namespace beliefscope::ui
