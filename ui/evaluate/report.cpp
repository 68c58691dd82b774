#include "ui/evaluate/report.h"

#include <QApplication>
#include <QBuffer>

#include "core/analysis/explanation.h"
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
               ".samples img{width:112px;height:112px;object-fit:contain}.samples b,.samples small{display:block}"
               ".brief{font-size:15px;break-after:page}.brief h2{margin:1.1em 0 .2em;font-size:1.15em}"
               ".brief p,.brief ul,.brief h3{margin:.35em 0}.brief h3{font-size:1em}.brief .samples{margin:.4em 0 "
               ".8em;font-size:13px}"
               ".appendix{margin-top:2.5em}figure,tr{break-inside:avoid}h1,h2,h3{break-after:avoid}@page{margin:14mm}"
               "@media print{body{font-size:10px;margin:0;padding:0}.brief{font-size:12px}"
               ".appendix{margin-top:0;break-before:page}"
               ".plots{grid-template-columns:1fr 1fr}.samples{gap:10px;grid-template-columns:repeat(6,1fr)}"
               ".samples img{width:96px;height:96px}.brief .samples{font-size:10px}}")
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

QString samplesOf(const ReportContent& content, const Rows& rows) {
    const Study& study = *content.analysis->study;
    QString html = "<div class=\"samples\">\n";
    for (const std::size_t row : rows) {
        const QImage& picture = content.pictures.at(row);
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

QString briefPage(const ReportContent& content) {
    const Brief& brief = content.brief;
    QString html = tag("h2", "The question") + tag("p", brief.question) + tag("h2", "The answer");
    for (const std::string& paragraph : brief.answer) html += tag("p", paragraph);
    html += tag("h2", "The cost");
    for (const std::string& paragraph : brief.cost) html += tag("p", paragraph);
    html += tag("h2", "What is not guaranteed") + "<ul>\n";
    for (const std::string& limit : brief.limits) html += tag("li", limit);
    html += "</ul>\n" + tag("h2", "Examples, with the model's answers");
    for (const Brief::Examples& examples : brief.examples)
        html += tag("h3", examples.title) + samplesOf(content, examples.rows);
    return html;
}

QString notesOf(const ReportContent& content) {
    QString items;
    for (const std::string& warning : warningsOf(*content.analysis, content.audit)) items += tag("li", warning);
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
                           const Job& job, const Audit* earlierAudit) {
    const Comparison comparison = compareMethods(analysis, effort, job);
    ReportContent content{project, analysis, Ranking(comparison.analyses, job), comparison.leftOut,
                          comparison.analyses};
    std::erase_if(content.drawn,
                  [&](const auto& other) { return other == analysis || !isDrawnByDefault(other->method()); });
    content.audit = auditOf(*analysis, job, earlierAudit);
    content.brief = briefOf(*analysis, content.audit, project);
    job.report({"Drawing the report"});
    for (const ChartKind& kind : chartCatalogue()) {
        if (kind.isSweep) continue;
        Chart chart = kind.make({*analysis, content.drawn, {}, project.rejectShare}, job);
        if (chart.whyEmpty.empty()) content.charts.emplace_back(&kind, std::move(chart));
    }
    const Study& study = *analysis->study;
    for (const std::size_t row : analysis->byUncertainty) {
        if (content.uncertain.size() < kMostUncertain && study.setOf(row).role == Role::Data)
            content.uncertain.push_back(row);
    }
    Rows shown = content.uncertain;
    for (const Brief::Examples& examples : content.brief.examples)
        shown.insert(shown.end(), examples.rows.begin(), examples.rows.end());
    for (const std::size_t row : shown) content.pictures[row] = pictureOrNone(study.image(row));
    return content;
}

std::string reportHtml(const ReportContent& content) {
    const Analysis& analysis = *content.analysis;
    const std::string title = "Uncertainty report: " + analysis.study->title;
    QString html = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n" + tag("title", title) +
                   "<style>" + styleSheet() + "</style></head><body>\n<section class=\"brief\">\n" + tag("h1", title) +
                   briefPage(content) + "</section>\n";
    html += "<h1 class=\"appendix\">Details</h1>\n" +
            tableOf(settingsGrid(analysis, content.project.spec, content.project.rejectShare));
    html += tag("h2", "Figures for " + analysis.method().title) + plotsOf(content);
    html += tag("h2", "The most uncertain " + samplesNoun(*analysis.study).toStdString()) +
            samplesOf(content, content.uncertain);
    html += "<h1 class=\"appendix\">Appendix: the methods compared</h1>\n" + tag("p", content.ranking.verdict());
    for (const TextGrid& grid : gridsOf(content.ranking, &Method::title)) html += tableOf(grid);
    html += notesOf(content);
    return (html + tag("footer", "BeliefScope " + QApplication::applicationVersion().toStdString()) +
            "</body></html>\n")
        .toStdString();
}

}  // namespace beliefscope::ui
