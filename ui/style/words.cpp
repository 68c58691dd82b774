#include "ui/style/words.h"

#include <QFontMetricsF>
#include <QLocale>

namespace beliefscope::ui {

QStringList texts(const std::vector<std::string>& utf8) {
    QStringList all;
    for (const std::string& one : utf8) all << text(one);
    return all;
}

QString breakable(const QString& words) {
    // A short word moves to the next line whole.
    constexpr qsizetype kLongestWhole = 12;
    QStringList parts = words.split(' ');
    for (QString& part : parts) {
        if (part.size() <= kLongestWhole) continue;
        for (const QChar mark : QStringLiteral("/_-")) part.replace(mark, QString(mark) + QChar(0x200B));
    }
    return parts.join(' ');
}

QString count(std::size_t number) {
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(number));
}

QString subscript(std::size_t number) {
    QString digits = QString::number(number);
    for (QChar& digit : digits) digit = QChar(0x2080 + digit.digitValue());
    return digits;
}

QString counted(std::size_t number, const QString& noun) {
    return count(number) + ' ' + noun + (number == 1 ? "" : "s");
}

QString percent(double share, int decimals) {
    return QString::number(100 * share, 'f', decimals) + '%';
}

QString formatNumber(std::optional<double> value, int decimals) {
    return value ? QString::number(*value, 'f', decimals) : "–";
}

QString tooltip(const QString& explanation, const QString& formula) {
    const QString body = "<p>" + explanation.toHtmlEscaped().replace('\n', "<br>") + "</p>";
    return formula.isEmpty() ? body : body + "<p><i>" + formula.toHtmlEscaped() + "</i></p>";
}

QString classesThatFit(const std::vector<std::string>& classNames, std::span<const int> classes, const QFont& font,
                       double width) {
    const QFontMetricsF metrics(font);
    const auto rest = [&](qsizetype shown) {
        return shown < std::ssize(classes) ? " +" + count(classes.size() - shown) : QString();
    };
    QStringList names;
    for (const int k : classes) {
        names << text(isolated(classNames[k]));
        if (names.size() == 1 || metrics.horizontalAdvance(names.join(", ") + rest(names.size())) <= width) continue;
        names.removeLast();
        break;
    }
    // Where even one name is too long, the count must outlast it.
    const double room = width - metrics.horizontalAdvance(rest(names.size()));
    return metrics.elidedText(names.join(", "), Qt::ElideRight, room) + rest(names.size());
}

QString nameOfConfusedGroup(const Study& study, int group) {
    const bool isKind = study.groups->source() == ClassGroups::Source::WordNet;
    const QString name = text(isolated(study.groups->nameOf(group)));
    return isKind ? "which " + name + '?' : (study.groups->hasTrueNames() ? "within " : "classes ") + name;
}

QString samplesNoun(const Study& study) {
    if (!study.points().empty()) return "points";
    return study.image(study.size() - 1).exists() ? "images" : "samples";
}

Term termFor(Group group) {
    switch (group) {
        case Group::Sure:
            return {"Sure", "The answer is one class, and at least 80% of the belief is on that class alone."};
        case Group::BestGuess:
            return {"Best guess", "The answer is one class, but under 80% of the belief is on that class alone."};
        case Group::Passed:
            return {"Passed", "It may ship: the model's support for the pass classes is above the threshold."};
        case Group::Review: return {"To review", "It does not pass, so a person should look at it."};
        case Group::Escaped: return {"Escaped", "It passes, though its label says that it is a defect."};
        case Group::OneOfSeveral:
            return {"One of several", "The model can narrow it down to a few classes, but not choose."};
        case Group::Anything:
            return {"Anything", "No class can be ruled out: the answer is the set of all classes, Ω."};
        case Group::Unknown: return {"Unknown", "It is like none of the classes: the answer is the empty set, ∅."};
        case Group::Wrong:
            return {"Wrong", "The answer names one or more classes, and the true class is not among them."};
        case Group::Rejected: return {"Rejected", "More uncertain than the reject threshold allows."};
        case Group::LabelErrors:
            return {"Likely label errors",
                    "The label is more likely wrong than right, given the model's answer and how many of the labels "
                    "seem wrong. The likeliest come first. The model may be the one at fault: look, and correct the "
                    "label where needed.",
                    "ρ(1 − p)/(K − 1) > (1 − ρ)p, for the label's probability p and the error rate ρ"};
        case Group::All: break;
    }
    return {"All", "Whatever the verdict."};
}

}  // namespace beliefscope::ui
