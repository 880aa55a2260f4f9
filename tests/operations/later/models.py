from django.db import models


class Trophy(models.Model):
    title = models.CharField(max_length=40)
    awarded = models.DateTimeField(auto_now_add=True)
    price = models.DecimalField(max_digits=6, decimal_places=2)
    held_for = models.DurationField()
    photo = models.BinaryField()
    engraving = models.JSONField(null=True)
    games = models.ManyToManyField("games.Game")

    def __str__(self):
        return self.title
