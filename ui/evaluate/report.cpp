#include "ui/evaluate/report.h"

#include <QApplication>
#include <QBuffer>

#include "core/analysis/explanation.h"
#include "core/analysis/goal.h"
#include "core/workbench/comparison_text.h"
#include "ui/plots/chart_plot.h"
#include "ui/plots/figure_file.h"
#include "ui/plots/reject_plot.h"
#include "ui/style/pixels.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostUncertain = 48;
constexpr std::size_t kMostSkipped = 20;
constexpr int kPictureSide = 112;

QImage pictureOrNone(const ImageSource& image) try {
    return image.exists() ? pictureOf(image.load(), kPictureSide) : QImage();
} catch (const InputError&) {
    return {};
}

QString tag(const QString& name, const std::string& words) {
    return '<' + name + '>' + text(words).toHtmlEscaped() + "</" + name + ">\n";
}

QString image(const QString& type, const QByteArray& content, const std::string& name) {
    return "<img src=\"data:image/" + type + ";base64," + content.toBase64() + "\" alt=\"" +
           text(name).toHtmlEscaped() + "\">";
}

QString styleSheet() {
    return QString(
               "body{font:14px/1.45 Inter,system-ui,sans-serif;max-width:1040px;margin:2em auto;padding:0 "
               "1em;color:%1;background:%2}"
               "h2{margin-top:1.8em}figcaption,th,footer,small{color:%3}figure{margin:0}img{max-width:100%}"
               "table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}"
               "td,th{padding:3px 10px 3px 0;border-bottom:1px solid %4;text-align:left;overflow-wrap:anywhere}"
               ".plots,.samples{display:grid;gap:24px;grid-template-columns:repeat(auto-fill,minmax(420px,1fr));margin:"
               "1.5em 0}"
               ".samples{gap:14px;grid-template-columns:repeat(auto-fill,112px);overflow-wrap:anywhere}"
               ".samples img{width:112px;height:112px;object-fit:contain}.samples b,.samples small{display:block}")
        .arg(theme().text.name(), theme().panel.name(), theme().muted.name(), theme().border.name());
}

QString tableOf(const TextGrid& grid) {
    QString html = tag("h2", grid.title) + "<table>\n";
    for (const auto& cells : grid.rows) {
        html += "<tr>";
        for (const std::string& cell : cells) html += tag(&cells == &grid.rows.front() ? "th" : "td", cell);
        html += "</tr>\n";
    }
    return html + "</table>\n";
}

QString figureOf(QWidget& plot, QSize size, const std::string& title, const std::string& help) {
    plot.setAttribute(Qt::WA_DontShowOnScreen);
    plot.setFixedSize(size);
    plot.show();
    return "<figure>" + tag("h3", title) + image("svg+xml", svgOf(plot), title) + tag("figcaption", help) +
           "</figure>\n";
}

QString plotsOf(const ReportContent& content) {
    RejectPlot curves;
    curves.display(content.analysis, content.drawn);
    curves.setShare(content.analysis->rejectPoint(content.project.rejectShare).share);
    QString html = figureOf(curves, {1000, 340}, "Reject curves",
                            "How good the remaining answers are, as the most uncertain are set aside.");
    html += "<div class=\"plots\">\n";
    for (const auto& [kind, chart] : content.charts) {
        ChartPlot plot;
        plot.display(chart);
        html += figureOf(plot, {500, 380}, kind->title, kind->help);
    }
    return html + "</div>\n";
}

QString samplesOf(const ReportContent& content) {
    const Study& study = *content.analysis->study;
    QString html = "<div class=\"samples\">\n";
    for (const auto& [row, picture] : content.uncertain) {
        html += "<figure>";
        if (QBuffer png; !picture.isNull() && png.open(QIODevice::WriteOnly) && picture.save(&png, "PNG"))
            html += image("png", png.data(), study.id(row));
        html += tag("b", nameOfSet(study, content.analysis->decisions.set(row)));
        const int label = study.label(row);
        if (label != kUnlabelled)
            html += tag("small", label >= 0 ? "true: " + study.classes()[label] : "out-of-domain");
        html += tag("small", study.id(row)) + "</figure>\n";
    }
    return html + "</div>\n";
}

QString notesOf(const ReportContent& content) {
    QString items;
    for (const std::string& warning : content.analysis->warnings()) items += tag("li", warning);
    for (const LeftOut& absent : content.leftOut) items += tag("li", "Left out: " + absent.reason);
    const auto& skipped = content.analysis->study->skipped;
    for (std::size_t i = 0; i < std::min(skipped.size(), kMostSkipped); ++i)
        items += tag("li", "Skipped " + skipped[i].reason);
    if (skipped.size() > kMostSkipped)
        items += tag("li", "Skipped " + std::to_string(skipped.size() - kMostSkipped) + " more.");
    return items.isEmpty() ? items : tag("h2", "Notes") + "<ul>\n" + items + "</ul>\n";
}

}  // namespace

ReportContent gatherReport(const Project& project, const std::shared_ptr<const Analysis>& analysis, Effort effort,
                           const Job& job) {
    const Comparison comparison = compareMethods(analysis, effort, job);
    ReportContent content{project, analysis, Ranking(comparison.analyses, job), comparison.leftOut,
                          comparison.analyses};
    std::erase_if(content.drawn,
                  [&](const auto& other) { return other == analysis || !isDrawnByDefault(other->method()); });
    job.report({"Drawing the report"});
    for (const ChartKind& kind : chartCatalogue()) {
        if (kind.isSweep) continue;
        Chart chart = kind.make({*analysis, content.drawn, {}, project.rejectShare}, job);
        if (chart.whyEmpty.empty()) content.charts.emplace_back(&kind, std::move(chart));
    }
    const Study& study = *analysis->study;
    for (const std::size_t row : analysis->byUncertainty) {
        if (content.uncertain.size() < kMostUncertain && study.setOf(row).role == Role::Data)
            content.uncertain.emplace_back(row, pictureOrNone(study.image(row)));
    }
    return content;
}

std::string reportHtml(const ReportContent& content) {
    const Analysis& analysis = *content.analysis;
    const std::string title = analysis.study->title + ": an uncertainty report";
    QString html = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n" + tag("title", title) +
                   "<style>" + styleSheet() + "</style></head><body>\n" + tag("h1", title) +
                   tag("p", content.ranking.verdict());
    for (const GoalOutcome& goal : goalsOf(analysis)) html += tag("p", goal.text);
    html += tableOf(settingsGrid(analysis, content.project.spec, content.project.rejectShare));
    for (const TextGrid& grid : gridsOf(content.ranking)) html += tableOf(grid);
    html += tag("h2", "Figures for " + analysis.method().title) + plotsOf(content);
    html += tag("h2", "The most uncertain " + samplesNoun(*analysis.study).toStdString()) + samplesOf(content) +
            notesOf(content);
    return (html + tag("footer", "BeliefScope " + QApplication::applicationVersion().toStdString()) +
            "</body></html>\n")
        .toStdString();
}

}  // namespace beliefscope::ui
