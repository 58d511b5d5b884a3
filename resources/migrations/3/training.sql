-- An analysis names the instances, domains and test set that it is of apart from the answers it saw.
UPDATE runs SET settings = json_set(settings, '$.basis', rtrim(data_version, '0123456789 ')) WHERE kind = 'instance-analysis';
