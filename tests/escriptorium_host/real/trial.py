"""Steps that run in eScriptorium's own Python: `trial.py create`, `compare_sorts PART` or `drop`."""

import json
import os
import random
import sys
from pathlib import Path

import django
from django.conf import settings
from django.db import connection, transaction


def create():
    """The database, a user and an untrained recogniser."""
    django.setup()
    from core.models import OcrModel
    from kraken.lib import vgsl
    from kraken.lib.codec import PytorchCodec
    from rest_framework.authtoken.models import Token
    from users.models import User

    connection.creation.create_test_db(verbosity=0, serialize=False)
    user = User.objects.create_user("scholar", "scholar@example.org")
    network = vgsl.TorchVGSLModel("[1,48,0,1 Mp2,8 S1(1x0)1,3 O1c4]")
    network.add_codec(PytorchCodec("abc"))
    network.model_type, network.seg_type = "recognition", "baselines"
    network.save_model(os.path.join(settings.MEDIA_ROOT, "untrained.mlmodel"))
    model = OcrModel.objects.create(
        name="untrained", owner=user, job=OcrModel.MODEL_JOB_RECOGNIZE, file="untrained.mlmodel", file_size=1
    )
    return {"token": Token.objects.get_or_create(user=user)[0].key, "model": model.pk}


def compare_sorts(pk):
    """On random pages, sorted and then perhaps disturbed: eScriptorium's verdict and the REST client's."""
    django.setup()
    from core.models import CascadeUpdate, DocumentPart, Line

    from kraken_readorder.hosts.escriptorium.geometric import is_geometric
    from kraken_readorder.hosts.escriptorium.server.store import DatabaseStore

    chance, verdicts = random.Random(5), []
    part = DocumentPart.objects.get(pk=pk)

    def shape():
        x, y = chance.choice([100, 500, 1100]) + chance.randrange(chance.choice([1, 30, 400])), chance.randrange(1200)
        return [[x, y], [x + 90, y + 2], [x + 90, y + 30]]

    with transaction.atomic(), CascadeUpdate.bypass():
        for _ in range(100):
            part.lines.all().delete()
            part.document.read_direction = chance.choice(["ltr", "rtl"])
            part.document.save()
            blocks = [part.blocks.create(box=shape()) for _ in range(chance.randrange(3))] + [None]
            Line.objects.bulk_create(
                Line(document_part=part, block=chance.choice(blocks), **{chance.choice(["baseline", "mask"]): shape()})
                for _ in range(chance.randrange(2, 70))
            )
            part.recalculate_ordering()
            for _ in range(3):
                store = DatabaseStore(part.document)
                snapshot = store.read(part.pk)
                verdicts.append([store.is_geometric(snapshot), is_geometric(snapshot, part.document.read_direction)])
                part.lines.get(order=chance.randrange(len(snapshot.lines) - 1)).down()
        transaction.set_rollback(True)
    return verdicts


def drop():
    connection.creation.destroy_test_db(verbosity=0)


if __name__ == "__main__":
    result = {"create": create, "compare_sorts": compare_sorts, "drop": drop}[sys.argv[1]](*sys.argv[2:])
    Path(settings.MEDIA_ROOT, "result.json").write_text(json.dumps(result))
