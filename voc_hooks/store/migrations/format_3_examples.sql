-- A release's themes have no examples.
ALTER TABLE themes ADD COLUMN examples DEFAULT '[]';
