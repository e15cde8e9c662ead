-- Which members of parliament gave funds to a firm that employs a relative of theirs?
-- The sources are budget (PostgreSQL), wiki (MongoDB) and lake (files). All names in them are generated.

-- 1. Scrub. People are compared within a state and firms within a city, so those must be right.

CREATE OR REPLACE RULE known_state ON budget.earmarks
  CHECK (state IN (SELECT name FROM lake.states)) REPAIR NEAREST(0.8);

CREATE OR REPLACE RULE known_city ON budget.earmarks
  CHECK (city IN (SELECT name FROM lake.cities)) REPAIR NEAREST(0.8);

CREATE OR REPLACE RULE zip_city ON budget.earmarks
  DEPENDS (zip) -> (city) REPAIR MOST_FREQUENT;

-- 2. Map both sides to one schema. An earmark names its sponsor and recipient in words, and they become rows with keys.

CREATE OR REPLACE MAP spending
  FROM budget.earmarks
    INTO persons (sponsor AS name, state) IDENTIFIED BY (name, state)
    INTO firms (regexp_replace(initcap(recipient), ' Inc$', '') AS name, city) IDENTIFIED BY (name, city)
    INTO funds (no, amount, KEY OF persons AS sponsor_id, KEY OF firms AS recipient_id) IDENTIFIED BY (no);

CREATE OR REPLACE MAP facts
  FROM lake.firms
    INTO firms (reg_no, name, city, KEY OF firms (parent_no) AS parent_id) IDENTIFIED BY (reg_no)
  FROM wiki.people
    INTO persons (_id AS page, name, state) IDENTIFIED BY (page)
  FROM wiki.people p, unnest(p.relatives) AS relative
    INTO kin (KEY OF persons (p._id) AS person_id, KEY OF persons (relative) AS relative_id)
      IDENTIFIED BY (person_id, relative_id)
  FROM wiki.people p, unnest(p.jobs) AS job
    INTO jobs (KEY OF persons (p._id) AS person_id, KEY OF firms (job) AS firm_id)
      IDENTIFIED BY (person_id, firm_id);

-- 3. Link. The sides share no key. A namesake in another state or city is someone else.

CREATE OR REPLACE MATCH same_person ON facts.persons f KEY (id), spending.persons s KEY (id)
  SIMILARITY levenshtein_similarity(f.name, s.name) THRESHOLD 0.9
  BLOCK BY (state);

CREATE OR REPLACE MATCH same_firm ON facts.firms f KEY (id), spending.firms s KEY (id)
  SIMILARITY levenshtein_similarity(lower(f.name), lower(s.name)) THRESHOLD 0.9
  BLOCK BY (city);

-- 4. Fuse each cluster into one row, with the curated spelling. The tables that refer to it get its fused_id.

CREATE OR REPLACE FUSION persons ON same_person
  RESOLVE name USING PREFER(f)
  REFERENCED BY spending.funds (sponsor_id) TO s
  REFERENCED BY facts.kin (person_id) TO f
  REFERENCED BY facts.kin (relative_id) TO f
  REFERENCED BY facts.jobs (person_id) TO f;

CREATE OR REPLACE FUSION firms ON same_firm
  RESOLVE name USING PREFER(f)
  REFERENCED BY f (parent_id)
  REFERENCED BY persons.funds (recipient_id) TO s
  REFERENCED BY persons.jobs (firm_id) TO f;

-- 5. Close the circle: a fund, its sponsor, a relative, a job, and the firm that got the fund or the firm's parent.

CREATE OR REPLACE VIEW suspicious AS
SELECT fund.no, fund.amount, sponsor.name AS sponsor, relative.name AS relative, recipient.name AS recipient,
  job.firm_id <> recipient.fused_id AS through_parent
FROM firms.funds fund
JOIN persons sponsor ON sponsor.fused_id = fund.sponsor_id
JOIN persons.kin ON kin.person_id = sponsor.fused_id
JOIN persons relative ON relative.fused_id = kin.relative_id
JOIN firms.jobs job ON job.person_id = relative.fused_id
JOIN firms recipient ON recipient.fused_id = fund.recipient_id
WHERE job.firm_id IN (recipient.fused_id, recipient.parent_id);

SELECT * FROM suspicious ORDER BY no;
