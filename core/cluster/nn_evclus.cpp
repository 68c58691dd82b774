// NN-EVCLUS (Denœux 2021): a network gives the masses, and learns EVCLUS's stress on all pairs within small batches.
#include <numbers>
#include <utility>

#include "core/base/rows.h"
#include "core/cluster/dissimilarity.h"
#include "core/cluster/focal_sets.h"
#include "core/cluster/mass_network.h"
#include "core/cluster/methods.h"
#include "core/cluster/one_class_svm.h"
#include "core/learn/k_means.h"

namespace beliefscope {
namespace {

constexpr std::size_t kBatch = 100;
constexpr std::size_t kLinksInBatch = 50;
constexpr std::size_t kLeastSteps = 3000;
constexpr int kWarmingSteps = 100;
constexpr double kRate = 0.02;
constexpr double kShareOutsideGate = 0.2;

const Parameter kUnits{.name = "units",
                       .title = "Hidden units",
                       .help = "More of them draw more winding borders.",
                       .initial = 30,
                       .minimum = 2,
                       .maximum = 500,
                       .step = 10,
                       .decimals = 0};
const Parameter kGate{.name = "gate",
                      .title = "Outlier gate",
                      .help =
                          "A one-class SVM sends the mass of points far from the data to “none”. Without it, the "
                          "network extends its clusters without end.",
                      .initial = 1,
                      .choices = {"no", "yes"}};
const Parameter kLinkWeight{.name = "links",
                            .title = "Weight of links",
                            .help = "How much the must-links and cannot-links count against the distances.",
                            .initial = 0.5,
                            .maximum = 100,
                            .step = 0.1,
                            .decimals = 2};
const Parameter kEpochs{.name = "epochs",
                        .title = "Epochs",
                        .help = "How often it sees each point. Small data gets 3,000 batches at least.",
                        .initial = 30,
                        .minimum = 1,
                        .maximum = 10'000,
                        .step = 10,
                        .decimals = 0};

/// Maps points to masses. It holds the network, the scaling of its inputs and the SVM of its gate.
struct Placer {
    Eigen::RowVectorXd centre;
    double unit = 1;
    std::optional<OneClassSvm> svm;
    MassNetwork network;

    Eigen::MatrixXd inputsFor(const Matrix<double>& points) const {
        return (asEigen(points).rowwise() - centre) / unit;
    }

    std::vector<double> decisionsFor(const Matrix<double>& points) const {
        return svm ? svm->decisions(points) : std::vector<double>(points.rows());
    }

    Matrix<double> operator()(const Matrix<double>& points) const {
        constexpr std::size_t kRowsAtOnce = 4096;
        Matrix<double> masses;
        for (std::size_t begin = 0; begin < points.rows(); begin += kRowsAtOnce) {
            const Matrix<double> some = points.select(rowRange(begin, std::min(points.rows(), begin + kRowsAtOnce)));
            const std::vector<double> decisions = decisionsFor(some);
            const RowMajor<double> piece = network.forward(inputsFor(some), asEigen(decisions).transpose()).masses;
            for (Eigen::Index i = 0; i < piece.rows(); ++i)
                masses.appendRow({&piece(i, 0), static_cast<std::size_t>(piece.cols())});
        }
        return masses;
    }
};

class Training {
public:
    Training(const ClusterTask& task, const DissimilarityTransform& unlikeness, Placer& placer)
        : task_(task),
          placer_(placer),
          rate_(unlikeness.rate() * placer.unit * placer.unit),
          decisions_(placer.decisionsFor(task.objects.points)),
          disjoint_(disjointness(task.sets)),
          same_(sameness(task.sets)),
          order_(rowRange(0, task.objects.size())),
          next_(order_.size()),
          random_(task.settings.seed) {}

    /// Pre-trains the network on the k-means clusters with cross-entropy, so that no cluster starts out empty.
    void warm() {
        const Matrix<double> centres = startingCentres(task_);
        for (int step = 0; step < kWarmingSteps; ++step) {
            const Rows rows = nextBatch();
            const MassNetwork::Pass pass = forward(rows);
            const Matrix<double> wanted =
                initialMasses(nearestCentres(task_.objects.points.select(rows), centres), task_.sets);
            const Eigen::MatrixXd byMasses = -asEigen(wanted).array() / (pass.masses.array() + 1e-9);
            // The gradient is scaled down to the size of the stress's. Otherwise Adam's running averages would damp the
            // training that follows.
            placer_.network.learn(pass, byMasses * (0.02 / static_cast<double>(rows.size())), kRate);
        }
    }

    /// Trains on one batch, and returns its loss.
    double step(double rate) {
        Rows rows = nextBatch();
        const auto count = std::ssize(rows);
        const std::vector<Link> links = someLinks();
        for (const Link& link : links) rows.insert(rows.end(), {link.first, link.second});
        const MassNetwork::Pass pass = forward(rows);
        const Eigen::MatrixXd against = pass.masses * asEigen(disjoint_);

        const auto inputs = pass.inputs.topRows(count);
        const Eigen::VectorXd lengths = inputs.rowwise().squaredNorm();
        errors_.noalias() = -2 * inputs * inputs.transpose();
        errors_ = (-rate_ * ((errors_.colwise() + lengths).rowwise() + lengths.transpose()).array()).max(-60).exp() - 1;
        errors_.noalias() += against.topRows(count) * pass.masses.topRows(count).transpose();
        errors_.diagonal().setZero();
        const auto pairs = static_cast<double>(count * (count - 1));
        Eigen::MatrixXd byMasses(pass.masses.rows(), pass.masses.cols());
        byMasses.topRows(count).noalias() = 4 / pairs * errors_ * against.topRows(count);

        double loss = errors_.squaredNorm() / pairs;
        for (Eigen::Index l = 0; l < std::ssize(links); ++l) {
            const double weight = task_.value(kLinkWeight) / (2 * static_cast<double>(links.size()));
            loss += pullLink(pass.masses, against, count + 2 * l, links[l].isMust ? weight : -weight, byMasses);
        }
        placer_.network.learn(pass, byMasses, rate);
        return loss;
    }

private:
    /// Returns the loss of the link between rows `first` and `first + 1`, and writes its gradient to `byMasses`. The
    /// loss uses q = pl(different) + 1 − pl(same), which is 0 for a pair that is surely together and 2 for one that is
    /// surely apart. `weight` is negative for a cannot-link.
    double pullLink(const Eigen::MatrixXd& masses, const Eigen::MatrixXd& against, Eigen::Index first, double weight,
                    Eigen::MatrixXd& byMasses) const {
        for (const auto& [one, other] : {std::pair(first, first + 1), std::pair(first + 1, first)}) {
            byMasses.row(one) = weight * (against.row(other) - masses.row(other) * asEigen(same_));
            byMasses(one, 0) -= weight * (1 - masses(other, 0));
        }
        return masses.row(first).dot(byMasses.row(first)) + weight * (1 - masses(first + 1, 0)) -
               std::min(0.0, 2 * weight);
    }

    MassNetwork::Pass forward(const Rows& rows) const {
        const std::vector<double> decisions = select(decisions_, rows);
        return placer_.network.forward(placer_.inputsFor(task_.objects.points.select(rows)),
                                       asEigen(decisions).transpose());
    }

    Rows nextBatch() {
        const std::size_t size = std::min(kBatch, order_.size());
        if (next_ + size > order_.size()) {
            std::ranges::shuffle(order_, random_);
            next_ = 0;
        }
        const auto batch = std::span(order_).subspan(std::exchange(next_, next_ + size), size);
        return {batch.begin(), batch.end()};
    }

    std::vector<Link> someLinks() {
        std::vector<Link> links;
        std::ranges::sample(task_.settings.links, std::back_inserter(links), kLinksInBatch, random_);
        return links;
    }

    const ClusterTask& task_;
    Placer& placer_;
    /// The rate in φ's exponent, rescaled for distances between the network's inputs.
    double rate_;
    std::vector<double> decisions_;
    Matrix<double> disjoint_;
    Matrix<double> same_;
    Rows order_;
    std::size_t next_;
    std::mt19937_64 random_;
    Eigen::MatrixXd errors_;
};

Clustering runNnEvclus(const ClusterTask& task) {
    const Matrix<double>& points = task.objects.points;
    const DissimilarityTransform unlikeness(task.objects, task.value(quantileParameter()));
    const bool hasGate = task.value(kGate) > 0;
    Placer placer{
        .centre = asEigen(points).colwise().mean(),
        .unit = DissimilarityTransform(task.objects, 0.9).scale() / 3,
        .network = {asEigen(points).cols(), task.whole(kUnits), std::ssize(task.sets), hasGate, task.settings.seed}};
    if (hasGate) placer.svm.emplace(points, 1 / (placer.unit * placer.unit), kShareOutsideGate);

    Training training(task, unlikeness, placer);
    training.warm();
    const std::size_t steps = std::max(kLeastSteps, task.whole(kEpochs) * points.rows() / kBatch);
    constexpr std::size_t kLastSteps = 100;
    double loss = 0;
    for (std::size_t step = 0; step < steps; ++step) {
        if (step % 50 == 0) task.job.report({"Training the network", step, steps});
        const double done = static_cast<double>(step) / static_cast<double>(steps);
        const double batchLoss = training.step(kRate * (1 + std::cos(std::numbers::pi * done)) / 2);
        if (step + kLastSteps >= steps) loss += batchLoss / kLastSteps;
    }
    return {.partition = {task.settings.clusters, task.sets, placer(points)},
            .objective = loss,
            .iterations = static_cast<int>(steps),
            .place = placer,
            .fitted = {{"d0", unlikeness.scale()}}};
}

}  // namespace

ClusterMethod nnEvclusMethod() {
    return {.name = "nn-evclus",
            .title = "NN-EVCLUS",
            .description =
                "EVCLUS learned by a small network. It can place new points, and takes your word on which pairs belong "
                "together and which do not.",
            .objective = "loss",
            .parameters = {quantileParameter(), kUnits, kGate, kLinkWeight, kEpochs},
            .pairsUpTo = 6,
            .takesLinks = true,
            .run = runNnEvclus};
}

}  // namespace beliefscope
