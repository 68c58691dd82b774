#include "core/inference/torch/graph_rewrites.h"

#include <torch/csrc/jit/ir/constants.h>
#include <torch/csrc/jit/passes/frozen_conv_folding.h>
#include <torch/csrc/jit/passes/frozen_linear_folding.h>
#include <torch/csrc/jit/passes/remove_dropout.h>

namespace beliefscope {

namespace jit = torch::jit;

namespace {

/// Returns the nodes of a block and of the blocks inside it. The list stays valid while nodes are added.
std::vector<jit::Node*> nodesWithin(jit::Block& outermost) {
    std::vector<jit::Node*> nodes;
    for (std::vector<jit::Block*> open{&outermost}; !open.empty();) {
        jit::Block* block = open.back();
        open.pop_back();
        for (jit::Node* node : block->nodes()) {
            nodes.push_back(node);
            open.insert(open.end(), node->blocks().begin(), node->blocks().end());
        }
    }
    return nodes;
}

void placeOn(jit::Graph& graph, const at::Device& device,
             std::set<const jit::Graph*>& done) {  // NOLINT(misc-no-recursion)
    if (!done.insert(&graph).second) return;
    for (jit::Node* node : nodesWithin(*graph.block())) {
        const jit::WithInsertPoint before(node);
        if (isKind(node, "aten::cuda") || isKind(node, "aten::cpu")) {
            node->output()->replaceAllUsesWith(node->input());
        } else if (isKind(node, "prim::Constant") || isKind(node, "aten::device")) {
            const c10::TypePtr& type = node->output()->type();
            if (type->kind() == c10::TypeKind::DeviceObjType)
                node->output()->replaceAllUsesWith(graph.insertConstant(device));
            const auto called = type->cast<c10::FunctionType>();
            if (auto* function = called ? jit::tryToGraphFunction(*called->function()) : nullptr)
                placeOn(*function->graph(), device, done);
        }
    }
}

}  // namespace

bool isKind(const jit::Node* node, std::string_view name) {
    return node->kind().toQualString() == name;
}

at::Tensor constantTensor(const jit::Value* value) {
    const auto constant = jit::toIValue(value);
    return constant && constant->isTensor() ? constant->toTensor() : at::Tensor();
}

void placeOn(const jit::Module& module, const at::Device& device) {
    std::set<const jit::Graph*> done;
    for (const jit::Module& part : module.modules()) {
        for (const jit::Method& method : part.get_methods()) placeOn(*method.graph(), device, done);
    }
}

void foldLayers(std::shared_ptr<jit::Graph>& graph) {
    jit::removeDropout(graph);
    while (jit::FoldFrozenConvBatchnorm(graph) || jit::FoldFrozenConvAddOrSub(graph) ||
           jit::FoldFrozenConvMulOrDiv(graph) || jit::FoldFrozenLinearBatchnorm(graph)) {
    }
}

void forgetCallStacks(jit::Function& method) {
    for (jit::Node* node : nodesWithin(*jit::toGraphFunction(method).graph()->block())) {
        if (node->callstack())
            node->setCallStack(c10::make_intrusive<jit::InlinedCallStack>(&method, node->sourceRange()));
    }
}

void forbidTf32(jit::Block& block) {
    for (jit::Node* node : nodesWithin(block)) {
        const c10::FunctionSchema* schema = isKind(node, "aten::_convolution") ? node->maybeSchema() : nullptr;
        const auto index = schema != nullptr ? schema->argumentIndexWithName("allow_tf32") : std::nullopt;
        const jit::WithInsertPoint before(node);
        if (index) node->replaceInput(*index, node->owningGraph()->insertConstant(false));
    }
}

bool hasDropoutRate(const jit::Node* node) {
    const auto rate = jit::toIValue(node->input(1));
    return rate && rate->isDouble() && rate->toDouble() > 0;
}

std::vector<jit::Node*> dropoutsOf(jit::Graph& graph) {
    std::vector<jit::Node*> found;
    for (jit::Node* node : graph.nodes()) {
        const std::string_view kind = node->kind().toQualString();
        if ((kind.starts_with("aten::dropout") || kind.starts_with("aten::feature_dropout")) && hasDropoutRate(node))
            found.push_back(node);
    }
    return found;
}

void turnOnWithOneMask(jit::Node* dropout) {
    jit::Graph& graph = *dropout->owningGraph();
    const jit::WithInsertPoint before(dropout);
    const bool isOfChannels = std::string_view(dropout->kind().toQualString()).starts_with("aten::feature");
    jit::Value* ones =
        graph.insert(jit::aten::ones_like, {graph.insert(jit::aten::narrow, {dropout->input(0), 0, 0, 1})});
    jit::Value* mask =
        graph.insert(isOfChannels ? jit::aten::feature_dropout : jit::aten::dropout, {ones, dropout->input(1), true});
    dropout->output()->replaceAllUsesWith(graph.insert(jit::aten::mul, {dropout->input(0), mask}));
    dropout->destroy();
}

void halve(jit::Graph& graph, at::ScalarType half, const std::set<const jit::Node*>& lastLayers) {
    for (jit::Node* node : graph.nodes()) {
        const jit::WithInsertPoint before(node);
        if (lastLayers.contains(node)) {
            const std::size_t features = isKind(node, "aten::linear") ? 0 : 1;
            node->replaceInput(features, graph.insert(jit::aten::to, {node->input(features), c10::IValue(at::kFloat)}));
            continue;
        }
        for (std::size_t i = 0; i < node->inputs().size(); ++i) {
            const at::Tensor constant = constantTensor(node->input(i));
            if (constant.defined() && constant.scalar_type() == at::kFloat && constant.dim() > 0)
                node->replaceInput(i, graph.insertConstant(constant.to(half)));
        }
    }
}

void rectifyInPlace(jit::Graph& graph) {
    for (jit::Node* node : std::vector<jit::Node*>(graph.nodes().begin(), graph.nodes().end())) {
        if (!isKind(node, "aten::relu") || node->input()->uses().size() > 1) continue;
        const jit::Node* source = node->input()->node();
        if (!isKind(source, "aten::_convolution") && !isKind(source, "aten::conv2d") && !isKind(source, "aten::add"))
            continue;
        node->replaceWithNewSymbol(jit::aten::relu_);
        node->destroy();
    }
}

}  // namespace beliefscope
