# language: fr
Fonctionnalité: Inventaire

  Scénario: Ajouter un article
    Soit I start "../../demo/app.py" with the window "Stockroom"
    Et que je suis identifiée
    Quand j'ajoute 6 « Bol vert » à « 4.25 »
    Alors la liste montre « Bol vert » à « 4.25 »
    Et aucune erreur ne s'affiche
    Et le stock contient « Bol vert »
