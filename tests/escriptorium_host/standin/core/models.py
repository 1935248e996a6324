import math
from types import SimpleNamespace

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    cpu_minutes = models.IntegerField(default=1)

    def has_free_cpu_minutes(self):
        return self.cpu_minutes > 0


class Label(models.Model):
    """A tag."""

    name = models.TextField()


class Script(models.Model):
    name = models.TextField()
    iso_code = models.TextField()
    text_direction = models.TextField()


class Project(models.Model):
    tags = models.ManyToManyField(Label, related_name="+")


class Document(models.Model):
    name = models.TextField()
    owner = models.ForeignKey(User, models.CASCADE)
    project = models.ForeignKey(Project, models.CASCADE)
    read_direction = models.TextField(default="ltr")
    main_script = models.ForeignKey(Script, models.CASCADE, null=True)
    tags = models.ManyToManyField(Label, related_name="+")
    # Until 2025. Since 2026 the types name their document instead. The fixture `release` hides one of the two.
    valid_block_types = models.ManyToManyField("BlockType", related_name="+")
    valid_line_types = models.ManyToManyField("LineType", related_name="+")


class BlockType(models.Model):
    name = models.TextField()
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="block_types")


class LineType(models.Model):
    name = models.TextField()
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="line_types")


class DocumentPart(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="parts")
    order = models.IntegerField()
    filename = models.TextField()
    image = SimpleNamespace(width=1600, height=1200)

    def recalculate_ordering(self):
        """By block and then downwards, which is what the real sort comes to on the tests' pages."""

        def key(line):
            corner = line.block.box[0] if line.block else line.baseline[0]
            return math.hypot(*corner), line.baseline[0][1]

        for order, line in enumerate(sorted(self.lines.all(), key=key)):
            if line.order != order:
                line.order = order
                line.save()


class Block(models.Model):
    document_part = models.ForeignKey(DocumentPart, models.CASCADE, related_name="blocks")
    box = models.JSONField()
    typology = models.ForeignKey(BlockType, models.SET_NULL, null=True)
    external_id = models.TextField(null=True)


class Line(models.Model):
    document_part = models.ForeignKey(DocumentPart, models.CASCADE, related_name="lines")
    block = models.ForeignKey(Block, models.SET_NULL, null=True, related_name="lines")
    order = models.IntegerField()
    baseline = models.JSONField(null=True)
    mask = models.JSONField(null=True)
    typology = models.ForeignKey(LineType, models.SET_NULL, null=True)
    external_id = models.TextField(null=True)

    class Meta:
        ordering = ["order"]


class Transcription(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="transcriptions")
    name = models.TextField()
    archived = models.BooleanField(default=False)


class LineTranscription(models.Model):
    line = models.ForeignKey(Line, models.CASCADE, related_name="transcriptions")
    transcription = models.ForeignKey(Transcription, models.CASCADE)
    content = models.TextField()


class TextAnnotation(models.Model):
    part = models.ForeignKey(DocumentPart, models.CASCADE)
    start_line = models.ForeignKey(Line, models.CASCADE, related_name="+")
    end_line = models.ForeignKey(Line, models.CASCADE, related_name="+")


def types_of(document, kind):
    return getattr(document, f"{kind}_types", None) or getattr(document, f"valid_{kind}_types")
