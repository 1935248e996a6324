from zipfile import ZipFile


class Exporter:
    """Writes the files that it is given into an archive."""

    def __init__(self, document, report, filepath, files):
        self.document, self.report, self.filepath, self.files = document, report, filepath, files
        self.part_pks = list(document.parts.values_list("pk", flat=True))

    def render(self):
        with ZipFile(self.filepath, "w") as archive:
            for name, data in self.files.items():
                archive.writestr(name, data)


ENABLED_EXPORTERS = {"pagexml": {"class": Exporter}, "alto": {"class": Exporter}}
