from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    dependencies = [("core", "__first__")]
    operations = [
        migrations.CreateModel(
            name="PageRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("part", models.ForeignKey("core.DocumentPart", models.CASCADE, related_name="+", db_constraint=False)),
                ("run", models.CharField(max_length=64)),
                ("undone", models.BooleanField(default=False)),
                ("data", models.JSONField()),
            ],
            options={"constraints": [models.UniqueConstraint(fields=["part", "run"], name="readorder_once_per_run")]},
        )
    ]
