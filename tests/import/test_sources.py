"""Imports small seeded models of every supported form. Needs no network."""

import argparse
import contextlib
import datetime
import functools
import http.server
import io
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import urllib.error
import venv
import zipfile
from pathlib import Path
from unittest import mock

import huggingface_hub
import numpy as np
import safetensors.torch
import timm
import torch
import torchvision
import transformers
from torch import nn

SCRIPTS = Path(__file__).resolve().parents[2] / "resources" / "import"
sys.path.insert(0, str(SCRIPTS))
with mock.patch.object(sys, "dont_write_bytecode", True):
    import cost
    import from_transformers  # noqa: F401
    import import_model
    import installation  # noqa: F401
    import labels
    import sources  # noqa: F401
    import tracing  # noqa: F401

PETS = ["cat", "dog", "fish"]
IMAGENET = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}
LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"
SMALL_VIT = dict(image_size=32, patch_size=8, hidden_size=16, num_hidden_layers=1, num_attention_heads=2)
SHUFFLENET = "shufflenet_v2_x0_5"


def seeded(build, *arguments, **options):
    """With batch statistics of its own, so that the logits depend on the image and on every buffer."""
    torch.manual_seed(0)
    model = build(*arguments, **options)
    norms = [layer for layer in model.modules() if isinstance(layer, nn.BatchNorm2d)]
    for layer in norms:
        layer.momentum = 1.0
    if norms:
        with torch.no_grad():
            model.train()(torch.randn(4, 3, 64, 64))
    return model.eval()


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.folder / "result.partial"
        self.enterContext(torch.no_grad())

    def call(self, source, checkpoint=None, card=None):
        arguments = ["--out", str(self.out)] + (["--checkpoint", str(checkpoint)] if checkpoint else [])
        if card is not None:
            arguments += ["--card", str(self.write("card.json", card if isinstance(card, str) else json.dumps(card)))]
        self.out.unlink(missing_ok=True)
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()) as log:
            status = import_model.main([*arguments, "--", str(source)])
        self.lines, self.log = out.getvalue().splitlines(), log.getvalue() + out.getvalue()
        self.warnings = "\n".join(line for line in self.lines if line.startswith("warning: "))
        return status

    def imported(self, source, **options):
        self.assertEqual(self.call(source, **options), 0, self.log)
        self.assertRegex(self.lines[-1], r"^result: Imported .* by at most \d")
        extra = {"model.json": ""}
        self.model = torch.jit.freeze(torch.jit.load(self.out, _extra_files=extra))
        return json.loads(extra["model.json"])

    def refused(self, pattern, source, **options):
        self.assertEqual(self.call(source, **options), 1, self.log)
        self.assertRegex(self.lines[-1], f"^error: .*{pattern}")
        self.assertFalse(self.out.exists())

    def assert_same(self, original, shape=(3, 32, 32), batches=(1, 5), ends_in_logits=True):
        for batch in batches:
            images = torch.randn(batch, *shape)
            with torch.jit.optimized_execution(False):
                found = self.model(images.contiguous(memory_format=torch.channels_last))
            torch.testing.assert_close(found, original(images), rtol=1e-3, atol=1e-4)
        self.assertEqual(next(self.model.graph.outputs()).node().kind() == "aten::linear", ends_in_logits)

    def assert_has(self, card, **expected):
        self.assertEqual({key: card.get(key) for key in expected}, expected)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def saved(self, contents, **options):
        torch.save(contents, self.folder / "weights.pth", **options)
        return self.folder / "weights.pth"


class Checkpoints(Case):
    @classmethod
    def setUpClass(cls):
        cls.network = seeded(torchvision.models.resnet18, num_classes=3)
        cls.state = cls.network.state_dict()

    def prefixed(self, prefix):
        return {prefix + key: value for key, value in self.state.items()}

    def restored(self, path):
        card = self.imported("resnet18", checkpoint=path, card={"size": [32, 32]})
        self.assert_same(self.network)
        return card

    def test_state_dict_takes_the_default_preprocessing_and_no_names(self):
        card = self.imported("torchvision/resnet18", checkpoint=self.saved(self.state))
        steps = {"size": [224, 224], "resize": 256, "fit": "crop", "interpolation": "bilinear"}
        self.assertEqual(
            card, {"version": 1, "source": "torchvision/resnet18", "crop_offset": "nearest"} | steps | IMAGENET
        )
        self.assertIn("does not record its preprocessing", self.warnings)
        self.assert_same(self.network, (3, 224, 224))

    def test_prefixes_and_nesting(self):
        extras = {"args": argparse.Namespace(lr=0.1, data=Path("images")), "best": np.float64(0.9)}
        forms = {
            "parallel": self.prefixed("module."),
            "compiled": {"model_state_dict": self.prefixed("module._orig_mod.")},
            "lightning": {"state_dict": self.prefixed("model."), "epoch": 3},
            "own wrapper": self.prefixed("net.backbone."),
            "with arguments": {"model": self.state} | extras,
        }
        for form, contents in forms.items():
            with self.subTest(form):
                self.restored(self.saved(contents))

    def test_a_scalar_from_numpy_1(self):
        path = self.saved({"model": self.state, "best": np.float64(0.9)}, _use_new_zipfile_serialization=False)
        path.write_bytes(path.read_bytes().replace(b"numpy._core.multiarray", b"numpy.core.multiarray"))
        self.restored(path)

    def test_entries_outside_the_model_are_reported(self):
        self.restored(self.saved({"state_dict": self.prefixed("model.") | {"loss.weight": torch.ones(3)}}))
        self.assertIn("loss.weight", self.warnings)

    def test_safetensors_and_the_old_format(self):
        safetensors.torch.save_file(self.state, self.folder / "weights.safetensors")
        self.restored(self.folder / "weights.safetensors")
        self.restored(self.saved(self.state, _use_new_zipfile_serialization=False))

    def test_class_names(self):
        for key, names in {"classes": PETS, "class_names": PETS, "class_to_idx": dict(fish=2, cat=0, dog=1)}.items():
            with self.subTest(key):
                self.assertEqual(self.restored(self.saved({"model": self.state, key: names}))["classes"], PETS)

    def test_a_thousand_classes_are_taken_for_imagenet_with_a_warning(self):
        network = seeded(torchvision.models.get_model, SHUFFLENET)
        card = self.imported(SHUFFLENET, checkpoint=self.saved(network.state_dict()))
        self.assertEqual(card["classes"][0::999], ["tench", "toilet tissue"])
        self.assertEqual(card["aliases"][0], ["n01440764", "tench, Tinca tinca", "Tinca tinca"])
        self.assertIn("ImageNet", self.warnings)

    def test_timm_architecture(self):
        card = self.imported("resnet18.a1_in1k", checkpoint=self.saved(self.state))
        self.assert_has(card, source="timm/resnet18.a1_in1k", resize=235, interpolation="bicubic", classes=None)
        self.assert_same(self.network, (3, 224, 224))

    def test_keys_that_do_not_fit(self):
        state = {key.replace("fc.", "fc.1."): value for key, value in self.state.items()}
        message = r"2 missing \(fc.weight, fc.bias\); 2 unexpected \(fc.1.weight, fc.1.bias\)"
        self.refused(message, "resnet18", checkpoint=self.saved(state))
        state = self.state | {"conv1.weight": torch.zeros(64, 3, 3, 3)}
        self.refused(r"1 of another shape \(conv1.weight\)", "resnet18", checkpoint=self.saved(state))

    def test_objects_are_not_unpickled(self):
        self.refused("Linear.*state_dict", "resnet18", checkpoint=self.saved(nn.Linear(1, 1)))
        self.refused("datetime.date", "resnet18", checkpoint=self.saved({"day": datetime.date(2020, 1, 1)}))

    def test_no_weights(self):
        self.refused("holds no weights", "resnet18", checkpoint=self.saved({"epoch": 1}))

    def test_weights_that_are_not_finite(self):
        state = self.state | {"fc.bias": torch.full([3], torch.nan)}
        self.refused("not finite", "resnet18", checkpoint=self.saved(state))


class Timm(Case):
    def folder_of(self, classes=3, **config):
        self.network = seeded(timm.create_model, "test_resnet", num_classes=classes)
        steps = {"input_size": [3, 32, 32], "crop_pct": 0.9, "interpolation": "bicubic"} | IMAGENET | config
        described = {"architecture": "test_resnet", "num_classes": classes, "pretrained_cfg": steps}
        self.write("config.json", json.dumps(described | ({"label_names": PETS} if classes == 3 else {})))
        safetensors.torch.save_file(self.network.state_dict(), self.folder / "model.safetensors")
        return self.folder

    def test_folder(self):
        card = self.imported(self.folder_of())
        self.assert_has(card, classes=PETS, size=[32, 32], resize=35, fit="crop", crop_offset="nearest", **IMAGENET)
        self.assertEqual(self.warnings, "")
        self.assert_same(self.network)

    def test_squash(self):
        self.assert_has(self.imported(self.folder_of(crop_mode="squash")), fit="squash", resize=35)
        self.assertEqual(self.warnings, "")

    def test_steps_that_a_card_cannot_express(self):
        self.imported(self.folder_of(crop_mode="border"))
        self.assertIn("cannot repeat", self.warnings)
        self.imported(self.folder_of(interpolation="lanczos"))
        self.assertIn("lanczos", self.warnings)

    def test_no_head(self):
        self.assert_has(self.imported(self.folder_of(classes=0)), gives="features", classes=None)
        self.assert_same(self.network, ends_in_logits=False)
        self.refused("no classes to name", self.folder, card={"classes": PETS})

    def test_squashing_drops_the_margin_of_the_crop(self):
        self.assert_has(self.imported(self.folder_of(), card={"fit": "squash"}), fit="squash", resize=None)

    def test_card_overrides(self):
        card = self.imported(self.folder_of(), card={"size": [64, 64], "mean": [0, 0, 0]})
        self.assert_has(card, size=[64, 64], resize=70, mean=[0, 0, 0], std=IMAGENET["std"], classes=PETS)
        self.assert_has(self.imported(self.folder, card={"size": [64, 64], "resize": 66}), resize=66)

    def test_card_classes_drop_the_aliases(self):
        names = [f"kind {index}" for index in range(1000)]
        card = self.imported(self.folder_of(classes=1000), card={"classes": names})
        self.assert_has(card, classes=names, aliases=None)
        self.assertEqual(self.warnings, "")

    def test_bad_cards(self):
        self.refused("has 3 classes.* has 2", self.folder_of(), card={"classes": ["a", "b"]})
        self.refused('unknown key, "sise"', self.folder, card={"sise": [8, 8]})
        self.refused('"std" must be three positive', self.folder, card={"std": [1, 0, 1]})
        self.refused("cannot be read as JSON", self.folder, card="{")
        self.refused("JSON object", self.folder, card=[])


class Transformers(Case):
    def vit(self, processor=None, build=transformers.ViTForImageClassification, **options):
        return self.keep(seeded(build, transformers.ViTConfig(**SMALL_VIT, **options)), processor)

    def resnet(self, processor):
        config = transformers.ResNetConfig(embedding_size=8, hidden_sizes=[8], depths=[1], num_labels=4)
        return self.keep(seeded(transformers.ResNetForImageClassification, config), processor)

    def keep(self, network, processor):
        self.network = network
        with contextlib.redirect_stderr(io.StringIO()):
            for part in filter(None, [network, processor]):
                part.save_pretrained(self.folder)
        return self.folder

    def test_vit(self):
        card = self.imported(self.vit(transformers.ViTImageProcessor(size=32), id2label=dict(enumerate(PETS))))
        self.assert_has(card, classes=PETS, size=[32, 32], fit="squash", resize=None, mean=[0.5] * 3, std=[0.5] * 3)
        self.assertEqual(self.warnings, "")
        self.assert_same(lambda images: self.network(images).logits)

    def test_resnet_with_placeholder_labels(self):
        card = self.imported(self.resnet(transformers.ConvNextImageProcessor(size={"shortest_edge": 32}, crop_pct=0.8)))
        self.assert_has(card, classes=None, resize=40, fit="crop", crop_offset="down", interpolation="bicubic")
        self.assertEqual(self.warnings, "")
        self.assert_same(lambda images: self.network(images).logits)

    def test_other_processors(self):
        square = {"height": 32, "width": 32}
        cases = [
            (transformers.BitImageProcessor(size={"shortest_edge": 37}, crop_size=square), dict(resize=37, fit="crop")),
            (transformers.DeiTImageProcessor(size=37, crop_size=square), dict(resize=37, fit="squash")),
            (transformers.LevitImageProcessor(size={"shortest_edge": 32}, crop_size=square), dict(resize=36)),
            (transformers.ConvNextImageProcessor(size={"shortest_edge": 384}), dict(resize=None, fit="squash")),
            (
                transformers.ViTImageProcessor(size=32, do_rescale=False, do_normalize=False),
                dict(std=[0.003921569] * 3),
            ),
        ]
        for processor, expected in cases:
            with self.subTest(type(processor).__name__):
                self.assert_has(self.imported(self.resnet(processor)), **expected)
                self.assertEqual(self.warnings, "")

    def test_swapped_channels_and_double_normalisation_are_followed(self):
        card = self.imported(self.resnet(transformers.MobileViTImageProcessor()))
        self.assert_has(card, bgr=None)
        self.assertEqual(self.warnings, "")
        self.assert_same(lambda images: self.network(images.flip(1)).logits)
        processor = transformers.EfficientNetImageProcessor(resample=3, rescale_offset=True, rescale_factor=2 / 255)
        self.assert_has(self.imported(self.resnet(processor)), mean=[0.75] * 3, std=[0.125] * 3)
        self.assertEqual(self.warnings, "")

    def test_no_processor_leaves_the_preprocessing_out(self):
        self.assertEqual(set(self.imported(self.vit())), {"version", "source", "size"})
        self.assertIn("does not record its preprocessing", self.warnings)

    def test_no_head(self):
        self.assert_has(self.imported(self.vit(build=transformers.ViTModel)), gives="features", classes=None)
        self.assert_same(lambda images: self.network(images).last_hidden_state[:, 0], ends_in_logits=False)

    def test_cost(self):
        # ResNet-18 has 11.69 million weights and takes 1.81 billion multiplications, as torchvision's manual says.
        size, operations = map(int, cost.of("torchvision/resnet18", 224).split())
        self.assertEqual((round(size / 4e4), round(operations / 2e7)), (1169, 181))
        folder = self.vit(build=transformers.ViTModel)
        weights = sum(part.numel() for name, part in self.network.named_parameters() if "pooler" not in name)
        self.assertEqual(cost.of(str(folder), 32).split()[0], str(4 * weights))

    def test_size_that_the_model_does_not_take(self):
        self.refused("does not run on images of 48 by 48", self.vit(), card={"size": [48, 48]})

    def test_checkpoint(self):
        self.refused("holds its own weights", self.vit(), checkpoint=self.saved({"weight": torch.ones(1)}))

    def test_code_in_the_folder_is_not_run(self):
        self.write("own.py", f"open({str(self.folder / 'ran')!r}, 'w')")
        self.write("config.json", json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))
        self.refused("not among the image classifiers", self.folder)
        self.assertFalse((self.folder / "ran").exists())


class Small(nn.Module):
    def __init__(self, flatten=lambda maps: maps.flatten(1), channels=3):
        super().__init__()
        self.convolution, self.head, self.flatten = nn.Conv2d(channels, 4, 8, 8), nn.Linear(4 * 4 * 5, 3), flatten

    def forward(self, images):
        return self.head(self.flatten(self.convolution(images).relu()))


def viewed(maps):
    return maps.view(maps.shape[0], -1)


class Exports(Case):
    def exported(self, network, batch, shape=(3, 32, 40), dynamic=False):
        shapes = ({0: torch.export.Dim.DYNAMIC},) if dynamic else None
        program = torch.export.export(network, (torch.randn(batch, *shape),), dynamic_shapes=shapes)
        torch.export.save(program, self.folder / "model.pt2")
        return self.folder / "model.pt2"

    def test_static_batch_is_freed_where_the_graph_allows(self):
        network = seeded(Small)
        self.assertEqual(
            self.imported(self.exported(network, 1)), {"version": 1, "source": "model.pt2", "size": [32, 40]}
        )
        self.assert_same(network, (3, 32, 40))

    def test_fixed_batch_takes_one_image_and_fails_on_more(self):
        network = seeded(Small, viewed)
        for batch in (1, 4):
            with self.subTest(batch):
                self.imported(self.exported(network, batch))
                self.assertIn("one image at a time", self.warnings)
                self.assert_same(network, (3, 32, 40), batches=[1])
                self.assertRaises(RuntimeError, self.model, torch.zeros(4, 3, 32, 40))

    def test_dynamic_batch(self):
        network = seeded(timm.create_model, "test_vit", img_size=32, num_classes=3)
        self.imported(self.exported(network, 2, (3, 32, 32), dynamic=True))
        self.assert_same(network)

    def test_transformers_model_with_dynamic_batch(self):
        network = seeded(transformers.ViTForImageClassification, transformers.ViTConfig(**SMALL_VIT))
        self.imported(self.exported(network, 2, (3, 32, 32), dynamic=True))
        self.assert_same(lambda images: network(images).logits)

    def test_grey_images(self):
        network = seeded(Small, viewed, channels=1)
        self.imported(self.exported(network, 2, (1, 32, 40), dynamic=True))
        self.assert_same(network, (1, 32, 40))

    def test_keyword_input_and_named_output(self):
        class Named(Small):
            def forward(self, pixels):
                return {"mean": pixels.mean(), "logits": super().forward(pixels)}

        for flatten, batches in [(nn.Flatten(), (1, 5)), (viewed, (1,))]:
            network = seeded(Named, flatten)
            program = torch.export.export(network, (), {"pixels": torch.randn(2, 3, 32, 40)})
            torch.export.save(program, self.folder / "model.pt2")
            self.imported(self.folder / "model.pt2")
            self.assert_same(functools.partial(Small.forward, network), (3, 32, 40), batches)

    def test_training_mode(self):
        for layer in (nn.BatchNorm2d(3), nn.Dropout()):
            self.refused("training mode", self.exported(nn.Sequential(layer, Small()), 2))

    def test_not_a_classifier(self):
        self.refused("not a logit for each class", self.exported(nn.Conv2d(3, 2, 1), 1))
        self.refused("a batch of images", self.exported(nn.Linear(4, 2), 1, (4,)))


class Checking(Case):
    """Models that the tracer gets wrong, put in torchvision's place."""

    def standing_in(self, flatten):
        network = seeded(Small, flatten)
        self.enterContext(mock.patch("torchvision.models.get_model", return_value=network))
        return network

    def test_a_trace_that_differs_is_refused(self):
        self.standing_in(lambda maps: maps.flatten(1) * len(maps))
        self.refused("differs from the original", "resnet18", card={"size": [32, 40], "classes": PETS})

    def test_view_survives_channels_last_input(self):
        network = self.standing_in(viewed)
        self.imported("resnet18", card={"size": [32, 40], "classes": PETS})
        self.assert_same(network, (3, 32, 40))


class Labels(unittest.TestCase):
    def test_imagenet_labels_gain_wnids_and_stay_distinct(self):
        card = labels.describe(torchvision.models.ResNet18_Weights.DEFAULT.meta["categories"])
        self.assertEqual(len(set(card["classes"])), 1000)
        self.assertEqual(card["classes"][134], "crane (n02012849)")
        self.assertIn("n01443537", card["aliases"][1])
        self.assertEqual(card["classes"][657], "missile")
        self.assertNotIn("missile", card["aliases"][744])

    def test_wnids_are_named_and_other_commas_kept(self):
        self.assertEqual(labels.describe(["n03028079", "Paris, France"])["classes"], ["church", "Paris, France"])


class NotFound(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(404)
        self.send_header("X-Error-Code", "RepoNotFound")
        self.end_headers()


class Refusals(Case):
    def hub_at(self, port):
        options = {"endpoint": f"http://127.0.0.1:{port}", "cache_dir": self.folder, "token": False}
        download = functools.partial(huggingface_hub.hf_hub_download, **options)
        self.enterContext(mock.patch("huggingface_hub.hf_hub_download", download))

    def test_files_that_are_not_sources(self):
        self.refused("name the architecture.*--checkpoint", self.saved({"weight": torch.ones(1)}))
        self.refused("ONNX", self.write("model.onnx", "\x08\x07\x12\x07pytorch"))
        self.refused("Git LFS pointer", self.write("model.pt2", LFS_POINTER))
        self.refused("not a PyTorch model", self.write("empty.pt", ""))
        torch.jit.trace(nn.Linear(1, 1), torch.ones(1)).save(self.folder / "traced.pt")
        self.refused("already a TorchScript", self.folder / "traced.pt")

    def test_folders_that_are_not_sources(self):
        self.refused("no config.json", self.folder)
        self.write("config.json", "{}")
        self.refused("neither a timm nor a transformers", self.folder)
        self.write("model.safetensors", LFS_POINTER)
        self.refused("Git LFS pointer", self.folder)

    def test_missing_paths(self):
        self.refused("does not exist", self.folder / "absent")
        self.refused("does not exist", "models/absent.pt2")
        self.refused("does not exist", "resnet18", checkpoint=self.folder / "absent.pth")

    def test_the_checkpoint_is_not_overwritten(self):
        path = str(self.saved({"weight": torch.ones(1)}))
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
            self.assertEqual(import_model.main(["--out", path, "--checkpoint", path, "resnet18"]), 1)
        self.assertIn("is the file being imported", out.getvalue())

    def test_unknown_names(self):
        for name in ("resnet19", "torchvision/resnet19", "resnet18.unheard_of"):
            self.refused("neither a file nor a known model", name)

    def test_name_that_the_hub_lacks(self):
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), NotFound))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        self.hub_at(server.server_port)
        self.refused("check the name", "someone/absent")

    def test_no_network(self):
        closed = self.enterContext(socket.socket())
        closed.bind(("127.0.0.1", 0))
        self.hub_at(closed.getsockname()[1])
        with mock.patch("time.sleep"):
            self.refused("check the network", "timm/resnet18.a1_in1k")

    def test_no_network_for_torchvision(self):
        self.enterContext(mock.patch.dict(os.environ, TORCH_HOME=str(self.folder)))
        self.enterContext(mock.patch("torch.hub.download_url_to_file", side_effect=urllib.error.URLError("down")))
        self.refused("could not be downloaded.*--checkpoint", "resnet18")

    def test_unexpected_exception(self):
        with mock.patch("sources.load", side_effect=ValueError("out of luck\nmore for programmers")):
            self.refused(r"out of luck\.$", "resnet18")


class Installation(Case):
    """In an empty environment, with a wheel made here in place of the requirements."""

    def setUp(self):
        super().setUp()
        venv.create(self.folder / "venv", with_pip=True)
        self.python = self.folder / "venv" / "bin" / "python"

    def start(self):
        code = "import installation, pathlib, sys; installation.install(pathlib.Path(sys.argv[1]))"
        command = [self.python, "-Bc", code, self.write("requirements.txt", f"--no-index\n-f {self.folder}\ntiny==1")]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=SCRIPTS, start_new_session=True, **pipes)

    def make_wheel(self):
        with zipfile.ZipFile(self.folder / "tiny-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
            wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr("tiny-1.dist-info/RECORD", "")
            for index in range(2000):
                wheel.writestr(f"tiny/part{index}.py", "")

    def test_from_nothing_through_failure_and_cancelling_to_done(self):
        command = [self.python, SCRIPTS / "import_model.py", "--out", self.out, "resnet18"]
        self.assertRegex(subprocess.run(command, capture_output=True, text=True).stdout, "error: .*-m pip install -r")
        self.assertIn("could not be installed", self.start().communicate()[1])

        self.make_wheel()
        package = next(self.folder.glob("venv/lib/*/site-packages")) / "tiny"
        with self.start() as cancelled:
            while not package.exists() and cancelled.poll() is None:
                time.sleep(0.001)
            os.killpg(cancelled.pid, signal.SIGTERM)
        self.assertEqual(cancelled.returncode, -signal.SIGTERM)
        self.assertRegex(self.start().communicate()[0], "progress: .*several GB.*once")
        self.assertEqual(len(list(package.glob("*.py"))), 2000)
        self.assertEqual(self.start().communicate(), ("", ""))


if __name__ == "__main__":
    unittest.main()
