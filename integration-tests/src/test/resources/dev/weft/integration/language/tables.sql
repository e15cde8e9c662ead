CREATE TABLE words (id int PRIMARY KEY, s text, t text, n int);
INSERT INTO words VALUES (1, 'apple pie', 'p', 2), (2, 'Zebra', '', 0), (3, '', 'x', -1), (4, NULL, 'a', 1),
  (5, 'Straße École', NULL, 100), (6, '  a,b,,c  ', ',', -3), (7, '😀é', 'é', NULL), (8, E'it''s\n50% \\_', '%', 3),
  (9, 'İstanbul ΟΔΟΣ ǆ K', 'ab', 1), (10, 'Mango 12-345', 'an', 4);

CREATE TABLE numbers (id int PRIMARY KEY, i int, b bigint, h smallint, d numeric(12,3), v numeric, f float8, r real);
INSERT INTO numbers VALUES (1, 7, 2, 3, 2.500, 5, 2.5, 0.1), (2, -7, -9007199254740993, -2, -2.555, 0.125, -3.5, -1.5),
  (3, 0, 0, 0, 0, 0, 0, 0), (4, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (5, 2147483647, 9223372036854775807, 32767, 123456789.125, 1234.5, 1e15, 1e6), (6, 1, 10, 1, 0.005, -0.5, 1e-7, 3);

CREATE TABLE moments (id int PRIMARY KEY, d date, ts timestamp, tz timestamptz, t time, span interval);
INSERT INTO moments VALUES
  (1, '2024-01-31', '2024-03-31 02:30:00', '2024-03-31 01:30:00+00', '02:30', '1 mon 2 days 03:04:05'),
  (2, '2024-02-29', '2023-12-31 23:59:59.999999', '2024-10-27 00:30:00.25+00', '23:59:59.5', '-1 year -2 mons'),
  (3, '1969-07-20', '1969-07-20 20:17:40.5', '1969-12-31 23:59:59+00', '00:00', '36:00:00'),
  (4, NULL, NULL, NULL, NULL, NULL),
  (5, '2021-01-03', '2000-01-01 00:00:00', '2021-01-03 12:00:00+00', '12:00:01', '1 day -00:00:01.5');

CREATE TABLE lists (id int PRIMARY KEY, a int[], w text[], n int, s text, p text[]);
INSERT INTO lists VALUES (1, '{4,5,4}', '{a,"b c",Z}', 4, 'a', '{a%,x}'), (2, '{}', '{}', 1, 'q', '{}'),
  (3, NULL, NULL, 2, 'a', NULL), (4, '{1,NULL}', '{NULL,"",é}', 2, '', '{NULL,_}'), (5, '{9}', '{"x,y"}', NULL, NULL, '{%}');

CREATE TABLE docs (id int PRIMARY KEY, j jsonb, k text, raw json);
INSERT INTO docs VALUES
  (1, '{"name": "Ada", "n": 1.10, "tags": ["a", "b"], "o": {"zz": 1, "b": [1, {"c": null}]}, "ok": true}', 'name', '{"b":1,"a":2,"b":3}'),
  (2, '{"name": "é\n\"😀\u0001", "n": 12345678901234567890.123456789012345678, "a/b": 1, "": 2, "0": 3, "*": 4}', '*', '[1e2]'),
  (3, '[1, "two", null, [3], {"k": 4.0}]', '0', '"x"'), (4, NULL, 'name', NULL), (5, 'null', NULL, 'null'), (6, '"name"', 'name', '1.0'),
  (7, '{"n": 1.1, "name": null, "tags": []}', 'n', '{}'), (8, '{"name": "Ada", "n": 1e3, "tags": ["b"]}', 'x', '{"b":"x"}');

CREATE TABLE customers (id int PRIMARY KEY, name text, city text, boss int);
INSERT INTO customers VALUES (1, 'Ada', 'Oslo', NULL), (2, 'bo', 'oslo', 1), (3, 'Cy', NULL, 1), (4, 'Édith', 'Paris', 2), (5, 'Zed', 'Oslo', 4);

CREATE TABLE orders (id int PRIMARY KEY, customer int, status text, total numeric(10,2), qty int, day date, paid boolean);
INSERT INTO orders VALUES (1, 1, 'new', 10.50, 1, '2024-01-05', true), (2, 1, 'Sent', 20.00, 2, '2024-01-20', false),
  (3, 2, 'new', 5.25, 2, '2024-02-01', true), (4, 4, NULL, NULL, NULL, '2024-02-01', NULL), (5, NULL, 'Sent', 99.99, 7, NULL, true),
  (6, 4, 'new', 20.00, 3, '2024-03-15', false), (7, 9, 'lost', 0.00, 0, '2023-12-31', false);
