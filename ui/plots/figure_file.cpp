#include "ui/plots/figure_file.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {
namespace {

constexpr int kDotsPerInch = 96;
constexpr const char* kFigureProperty = "isFigure";

void writePng(QWidget& widget, QIODevice& out) {
    imageOf(widget).save(&out, "PNG");
}

void writePdf(QWidget& widget, QIODevice& out) {
    QPdfWriter pdf(&out);
    pdf.setCreator("BeliefScope");
    pdf.setResolution(kDotsPerInch);
    pdf.setPageSize(QPageSize(QSizeF(widget.size()) / kDotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    Plot::paintFigure(widget, pdf);
}

void writeSvg(QWidget& widget, QIODevice& out) {
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setTitle("BeliefScope");
    svg.setResolution(kDotsPerInch);
    svg.setSize(widget.size());
    svg.setViewBox(widget.rect());
    Plot::paintFigure(widget, svg);
}

auto writerFor(const fs::path& file) -> void (*)(QWidget&, QIODevice&) {
    const std::string ending = asciiLower(file.extension().string());
    if (ending == ".png") return writePng;
    if (ending == ".pdf") return writePdf;
    if (ending == ".svg") return writeSvg;
    throw UsageError(file.string() + ": a picture's name must end in .png, .pdf or .svg");
}

}  // namespace

void markAsFigure(QWidget& widget) {
    widget.setProperty(kFigureProperty, true);
}

QWidget* figureAround(QWidget* part) {
    while (part != nullptr && !part->property(kFigureProperty).toBool()) part = part->parentWidget();
    return part;
}

QImage imageOf(QWidget& widget) {
    const double ratio = std::max(2.0, widget.devicePixelRatioF());
    QImage image(widget.size() * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    image.fill(widget.palette().window().color());
    Plot::paintFigure(widget, image);
    return image;
}

QByteArray svgOf(QWidget& widget) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    writeSvg(widget, buffer);
    return buffer.data();
}

void checkFigureName(const fs::path& file) {
    writerFor(file);
}

void saveFigure(QWidget& widget, const fs::path& file) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    writerFor(file)(widget, buffer);
    writeFile(file, std::string_view(buffer.data().constData(), buffer.data().size()));
}

}  // namespace beliefscope::ui
