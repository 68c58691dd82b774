#include "ui/views/gallery_tile.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/viewer/overlay_painting.h"

namespace beliefscope::ui {
namespace {

QString verdictText(const Analysis& analysis, std::size_t row, const QFont& font, double width) {
    QString name = text(nameOfSet(*analysis.study, analysis.decisions.set(row)));
    if (analysis.verdict(row) == Verdict::Unknown) return "∅ " + name;
    if (analysis.verdict(row) == Verdict::Anything) return "Ω " + name;
    if (QFontMetricsF(font).horizontalAdvance(name) <= width) return name;
    if (const auto group = groupOfSet(*analysis.study, analysis.decisions.set(row))) {
        name = text(*group) + " (" + count(analysis.decisions.set(row).size()) + ')';
        if (QFontMetricsF(font).horizontalAdvance(name) <= width) return name;
    }
    return classesThatFit(analysis.study->classes(), analysis.decisions.set(row), font, width);
}

bool hasEscaped(const Analysis& analysis, std::size_t row) {
    return analysis.pass && analysis.pass->isDefect(analysis.study->label(row)) && analysis.passes(row);
}

QString truthText(const Analysis& analysis, std::size_t row) {
    const Study& study = *analysis.study;
    const int label = study.label(row);
    if (label == kUnlabelled) return text(study.id(row)).section('/', -1);
    const auto decided = analysis.decisions.set(row);
    const bool isRight = label == kOutOfDomain ? decided.empty() : contains(decided, label);
    QString mark = isRight && analysis.verdict(row) != Verdict::Anything ? "✓ " : "is ";
    if (analysis.isWrong(row)) mark = "✗ is ";
    if (hasEscaped(analysis, row)) mark = "✗ escaped: ";
    if (label >= 0) return mark + text(isolated(study.classes()[label]));
    const SampleSet& set = study.setOf(row);
    return mark + (set.role == Role::OutOfDomain ? "from " + text(set.name) : "out-of-domain");
}

void paintRejectedMark(QPainter& painter, const QRectF& picture) {
    const QFont font = fontOfSize(10, QFont::DemiBold);
    const QRectF tag = tagArea({}, "rejected", font);
    paintTag(painter, picture.topLeft() + QPointF(4, 4) - tag.topLeft(), "rejected", font, Qt::white,
             theme().accentFill);
}

void paintPinnedMark(QPainter& painter, const QRectF& picture) {
    const QFont font = fontOfSize(10, QFont::DemiBold);
    paintTag(painter, picture.topRight() + QPointF(-4, 4) - tagArea({}, "pinned", font).topRight(), "pinned", font,
             theme().panel, theme().text);
}

}  // namespace

void paintTile(QPainter& painter, const QRectF& tile, Workspace& workspace, std::size_t row) {
    const Analysis& analysis = *workspace.session.analysis();
    const QRectF picture(tile.topLeft(), QSizeF(tile.width(), tile.width()));
    painter.fillRect(tile, workspace.selection.isSelected(row) ? theme().selected : theme().panel);
    const QRectF image = workspace.pictures.paint(painter, picture, row);
    if (const Overlay* overlay = image.isNull() ? nullptr : workspace.overlays.ofThumbnail(row))
        paintOverlay(painter, image, picture, *overlay);
    if (workspace.pictures.changed().contains(row))
        paintTag(painter, picture.center(), "changed on disk", fontOfSize(10, QFont::DemiBold), theme().alarm,
                 theme().alarmFill);
    if (workspace.session.rejectPoint().rejects(analysis.decisions.uncertainty()[row]))
        paintRejectedMark(painter, picture);

    paintMark(painter, picture, workspace.marking.of(row));
    if (workspace.selection.pinned() == row) paintPinnedMark(painter, picture);

    const QRectF line(tile.left() + 6, picture.bottom() + 9, tile.width() - 10, scaled(15));
    paintSetBar(painter, {line.left(), picture.bottom() + 4, tile.width() - 12, 3}, analysis.decisions.set(row),
                analysis.study->classCount());
    const QFont bold = fontOfSize(11, QFont::DemiBold);
    paintText(painter, line, verdictText(analysis, row, bold, line.width()), bold, theme().text);
    paintText(painter, line.translated(0, scaled(14)), truthText(analysis, row), fontOfSize(11),
              analysis.isWrong(row) || hasEscaped(analysis, row) ? theme().alarm : theme().muted);
}

QString tileTooltip(const Analysis& analysis, std::size_t row) {
    return tooltip(text(analysis.study->id(row)) + '\n' + text(explainSample(analysis, row).sentence));
}

}  // namespace beliefscope::ui
