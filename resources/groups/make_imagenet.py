"""Writes imagenet.txt, the groups of ImageNet's 1,000 classes.

Usage: make_imagenet.py DATA.NOUN SYNSETS. The first is WordNet 3.0's file of nouns, from Debian's wordnet-base. The
second has a line for each class, which starts with its WordNet id.
"""

import collections
import sys
from pathlib import Path

# These are too abstract or too learned to be of use as the name of a group.
LEFT_OUT = """entity, physical entity, abstraction, object, whole, matter, substance, solid, living thing, organism,
    artifact, instrumentality, natural object, commodity, consumer goods, covering, article, ware, creation, durables,
    chordate, vertebrate, placental, diapsid, anapsid, teleost fish, bony fish, soft-finned fish, spiny-finned fish,
    elasmobranch, cartilaginous fish, oscine, colubrid snake, even-toed ungulate, conveyance, wheeled vehicle,
    self-propelled vehicle, craft, hunting dog, domestic animal, plant part, plant organ, reproductive structure,
    vascular plant, spermatophyte, angiosperm, nutriment, causal agent, part, thing, relation, communication, attribute,
    psychological feature, group, system, sheet, top, measure, invertebrate, carnivore"""
PLAINER = {
    "geological formation": "landform",
    "lepidopterous insect": "butterfly or moth",
    "ungulate": "hoofed mammal",
    "passerine": "songbird",
    "saurian": "lizard",
    "anthropoid ape": "ape",
    "decapod crustacean": "crab or lobster",
}


def read_nouns(file: Path) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Returns each synset's words, and its first hypernym."""
    words, parents = {}, {}
    for line in file.read_text().splitlines():
        if line.startswith(" "):
            continue
        fields = line.partition("|")[0].split()
        words[fields[0]] = [word.replace("_", " ") for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        if "@" in fields:
            parents[fields[0]] = fields[fields.index("@") + 1]
    return words, parents


def ancestors(synset: str, parents: dict[str, str]) -> list[str]:
    return [*ancestors(parents[synset], parents), parents[synset]] if synset in parents else []


def main() -> None:
    words, parents = read_nouns(Path(sys.argv[1]))
    classes = [line[1:9] for line in Path(sys.argv[2]).read_text().splitlines()]
    left_out = {" ".join(name.split()) for name in LEFT_OUT.split(",")}
    sizes = collections.Counter(group for synset in classes for group in ancestors(synset, parents))
    lines = []
    for synset in classes:
        # Of groups with the same classes, the narrowest is kept.
        by_size = {
            sizes[group]: words[group][0] for group in ancestors(synset, parents) if words[group][0] not in left_out
        }
        path = [PLAINER.get(name, name) for size, name in by_size.items() if size > 1]
        lines.append(", ".join([*words[synset], "n" + synset]) + "\t" + "/".join(dict.fromkeys(path)) + "\n")
    Path(__file__).with_name("imagenet.txt").write_text("".join(lines))


if __name__ == "__main__":
    main()
