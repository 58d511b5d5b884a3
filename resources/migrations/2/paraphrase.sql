-- A pattern's labels side by side, so that the paraphrase models read them without visiting each item.
CREATE INDEX items_by_label ON items (key, verdict, kind)
  WHERE kind IN ('paraphrase', 'candidate') AND verdict IS NOT NULL;
