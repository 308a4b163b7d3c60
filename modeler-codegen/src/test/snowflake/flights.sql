-- Create the schema and its records
create schema if not exists raw_vault;
create table if not exists raw_vault.vw_runs (
  run_id number(19,0),
  model text,
  run_time timestamp_ntz(6),
  status text,
  is_whole boolean,
  began_loading boolean,
  started_at timestamp_ntz(6),
  ended_at timestamp_ntz(6));
create table if not exists raw_vault.vw_facts (
  table_name text,
  fact text,
  fact_value text,
  run_id number(19,0));

-- Note which tables are this model's
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
-- An update changes only the tables and views that are noted as its model's
select table_name, 'owner', fact_value, 1
from (values
  ('hub_airport', 'flights: flights.hdv'),
  ('hub_flight', 'flights: flights.hdv'),
  ('lnk_route', 'flights: flights.hdv'),
  ('sat_airport', 'flights: flights.hdv'),
  ('sat_airport_history', 'flights: flights.hdv'),
  ('sat_airport_current', 'flights: flights.hdv'),
  ('sat_flight', 'flights: flights.hdv'),
  ('sat_flight_history', 'flights: flights.hdv'),
  ('sat_flight_current', 'flights: flights.hdv'),
  ('vw_read_sat_airport', 'flights: flights.hdv'),
  ('vw_read_sat_flight', 'flights: flights.hdv'),
  ('vw_stg_copy_flights', 'flights: flights.hdv'),
  ('vw_stg_rows_flights', 'flights: flights.hdv'),
  ('vw_stg_copy_airports', 'flights: flights.hdv'),
  ('vw_stg_rows_airports', 'flights: flights.hdv'),
  ('vw_stg_busy_sat_airport', 'flights: flights.hdv'),
  ('vw_stg_verdicts_sat_airport', 'flights: flights.hdv'),
  ('vw_stg_busy_sat_flight', 'flights: flights.hdv'),
  ('vw_stg_verdicts_sat_flight', 'flights: flights.hdv')
) as noted (table_name, fact_value);

-- Record the run
insert into raw_vault.vw_runs (run_id, model, run_time, status, is_whole, began_loading, started_at)
select 1, 'flights.hdv', cast('2025-01-01 00:00:00' as timestamp_ntz(6)), 'running', true, false, cast(sysdate() as timestamp_ntz(6));

-- Create hub_airport
create table if not exists raw_vault.hub_airport (
  airport_hk text,
  iata text,
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.hub_airport (airport_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.hub_airport where airport_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create hub_flight
create table if not exists raw_vault.hub_flight (
  flight_hk text,
  origin text,
  destination text,
  flight_time text,
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.hub_flight (flight_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.hub_flight where flight_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create lnk_route
create table if not exists raw_vault.lnk_route (
  route_hk text,
  flight_hk text,
  origin_hk text,
  destination_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.lnk_route (route_hk, flight_hk, origin_hk, destination_hk, load_ts, record_source, run_id)
select repeat('0', 64),
  repeat('0', 64),
  repeat('0', 64),
  repeat('0', 64),
  cast('1900-01-01 00:00:00' as timestamp_ntz(6)),
  'SYSTEM',
  0
from (select count(*) as ghosts from raw_vault.lnk_route where route_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create sat_airport
create table if not exists raw_vault.sat_airport (
  airport_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  hashdiff text,
  name text,
  city text,
  state text,
  latitude double precision,
  longitude double precision,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.sat_airport (airport_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.sat_airport where airport_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create the views of sat_airport
create or replace view raw_vault.sat_airport_history as
select airport_hk,
  load_ts,
  record_source,
  hashdiff,
  name,
  city,
  state,
  latitude,
  longitude,
  run_id,
  coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6))) as load_end_ts,
  vw_next is null as is_current
from (
  select s.*, lead(load_ts) over (partition by airport_hk order by load_ts) as vw_next
  from raw_vault.sat_airport s
  where airport_hk <> repeat('0', 64)
        ) versions;
create or replace view raw_vault.sat_airport_current as
select airport_hk,
  load_ts,
  record_source,
  hashdiff,
  name,
  city,
  state,
  latitude,
  longitude,
  run_id
from (
  select s.*, rank() over (partition by airport_hk order by load_ts desc) as vw_age
  from raw_vault.sat_airport s
  where airport_hk <> repeat('0', 64)
) versions
where vw_age = 1;

-- Create vw_read_sat_airport
create table if not exists raw_vault.vw_read_sat_airport (
  row_key text,
  load_ts timestamp_ntz(6),
  is_deleted boolean,
  run_id number(19,0));

-- Create sat_flight
create table if not exists raw_vault.sat_flight (
  route_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  hashdiff text,
  flown_at timestamp_ntz(6),
  delay_minutes number(19,0),
  miles number(19,0),
  delayed boolean,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.sat_flight (route_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.sat_flight where route_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create the views of sat_flight
create or replace view raw_vault.sat_flight_history as
select route_hk,
  load_ts,
  record_source,
  hashdiff,
  flown_at,
  delay_minutes,
  miles,
  delayed,
  run_id,
  coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6))) as load_end_ts,
  vw_next is null as is_current
from (
  select s.*, lead(load_ts) over (partition by route_hk order by load_ts) as vw_next
  from raw_vault.sat_flight s
  where route_hk <> repeat('0', 64)
        ) versions;
create or replace view raw_vault.sat_flight_current as
select route_hk,
  load_ts,
  record_source,
  hashdiff,
  flown_at,
  delay_minutes,
  miles,
  delayed,
  run_id
from (
  select s.*, rank() over (partition by route_hk order by load_ts desc) as vw_age
  from raw_vault.sat_flight s
  where route_hk <> repeat('0', 64)
) versions
where vw_age = 1;

-- Create vw_read_sat_flight
create table if not exists raw_vault.vw_read_sat_flight (
  row_key text,
  load_ts timestamp_ntz(6),
  is_deleted boolean,
  run_id number(19,0));

-- Create vw_deliveries
create table if not exists raw_vault.vw_deliveries (
  run_id number(19,0),
  delivery_no number(19,0),
  model text,
  source text,
  name text,
  checksum text,
  row_count number(19,0),
  rejected_count number(19,0),
  first_load_ts timestamp_ntz(6),
  last_load_ts timestamp_ntz(6),
  ends_in_line_end boolean,
  is_archived boolean,
  is_left_out boolean);

-- Create vw_excused
create table if not exists raw_vault.vw_excused (
  run_id number(19,0),
  table_name text,
  row_key text,
  row_place text);

-- Note the new tables and the personal columns
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'hub_airport', 'set_up', 'clusterBy []', 1
union all
select 'hub_flight', 'set_up', 'clusterBy []', 1
union all
select 'lnk_route', 'set_up', 'clusterBy []', 1
union all
select 'sat_airport', 'set_up', 'clusterBy []', 1
union all
select 'sat_flight', 'set_up', 'clusterBy []', 1;

-- Create the staging table for flights
create transient table if not exists raw_vault.vw_stg_copy_flights (
  origin text,
  destination text,
  date timestamp_ntz(6),
  delay number(19,0),
  distance number(19,0),
  delayed boolean,
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text,
  vw_delivery text);

-- Read flights
create transient table raw_vault.vw_stg_rows_flights as
with
-- The rows of flights, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    vw_delivery,
    origin,
    destination,
    date,
    delay,
    distance,
    delayed
  from raw_vault.vw_stg_copy_flights
),
-- The keys of the hubs, which those of the links are made of
hashed as (
  select
    coalesce(sha2(nullif(trim(case when regexp_instr(origin, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(origin)
      else array_to_string(transform(regexp_substr_all(origin, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_airport_hk,
    coalesce(sha2(nullif(trim(case when regexp_instr(destination, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(destination)
      else array_to_string(transform(regexp_substr_all(destination, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_airport_hk_2,
    coalesce(sha2(nullif(coalesce(replace(replace(replace(nullif(trim(case when regexp_instr(origin, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(origin)
      else array_to_string(transform(regexp_substr_all(origin, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
      || '||' || coalesce(replace(replace(replace(nullif(trim(case when regexp_instr(destination, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(destination)
      else array_to_string(transform(regexp_substr_all(destination, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
      || '||' || coalesce(to_char(date, 'YYYY-MM-DD HH24:MI:SS.FF6'), '^^'), '^^||^^||^^'), 256), repeat('0', 64)) as vw_key_flight_hk,
    r.*
  from delivered r
)
select
  coalesce(sha2(nullif(upper(vw_key_flight_hk || '||' || vw_key_airport_hk || '||' || vw_key_airport_hk_2), repeat('0', 64) || '||' || repeat('0', 64) || '||' || repeat('0', 64)), 256), repeat('0', 64)) as vw_key_route_hk,
  r.*
from hashed r;

-- See that the files of flights are those that were looked at
;

-- Create the staging table for airports
create transient table if not exists raw_vault.vw_stg_copy_airports (
  iata text,
  name text,
  city text,
  state text,
  latitude double precision,
  longitude double precision,
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text,
  vw_delivery text);

-- Read airports
create transient table raw_vault.vw_stg_rows_airports as
with
-- The rows of airports, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    vw_delivery,
    iata,
    name,
    city,
    state,
    latitude,
    longitude
  from raw_vault.vw_stg_copy_airports
)
select
  coalesce(sha2(nullif(trim(case when regexp_instr(iata, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(iata)
    else array_to_string(transform(regexp_substr_all(iata, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
      vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_airport_hk,
  r.*
from delivered r;

-- See that the files of airports are those that were looked at
;

-- Find the keys of sat_airport that need comparing
create transient table raw_vault.vw_stg_busy_sat_airport as
with
-- The rows that reach sat_airport
delivered as (
  select s.vw_key_airport_hk as vw_key, vw_load_ts, vw_record_source, name, city, state, latitude,
    longitude
  from (
    select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_airports
  ) s
  where s.vw_fault is null
    and s.vw_key_airport_hk <> repeat('0', 64)
),
-- Whether the delivery is small beside the table
sizes as (
  select 3 * (select count(*) from raw_vault.vw_stg_rows_airports) < (select count(*) from raw_vault.sat_airport) as vw_is_small
),
-- The versions that it holds: of the delivered keys if so, and else of all
stored as (
  select s.airport_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.name, s.city, s.state, s.latitude, s.longitude,
    s.run_id as vw_written
  from raw_vault.sat_airport s
  where s.airport_hk in (select vw_key_airport_hk from raw_vault.vw_stg_rows_airports where vw_key_airport_hk <> repeat('0', 64)) and (select vw_is_small from sizes)
  union all
  select s.airport_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.name, s.city, s.state, s.latitude, s.longitude,
    s.run_id as vw_written
  from raw_vault.sat_airport s
  where s.airport_hk <> repeat('0', 64) and not (select vw_is_small from sizes)
),
-- Each key's latest version
latest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts desc) as vw_rank from stored r) r
  where vw_rank = 1
)
-- New keys, and known ones with a row unlike their latest version
select d.vw_key, count(l.vw_key) > 0 or count(*) > 1 as vw_is_busy
from delivered d
left join latest l on l.vw_key = d.vw_key
where (l.vw_key is null
  or d.vw_load_ts < l.vw_load_ts
  or d.name is distinct from l.name
  or d.city is distinct from l.city
  or d.state is distinct from l.state
  or d.latitude is distinct from l.latitude
  or d.longitude is distinct from l.longitude)
group by d.vw_key;

-- Find the changes for sat_airport
create transient table raw_vault.vw_stg_verdicts_sat_airport as
with
-- The rows that reach sat_airport
delivered as (
  select s.vw_key_airport_hk as vw_key, vw_load_ts, vw_record_source, name, city, state, latitude,
    longitude
  from (
    select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_airports
  ) s
  where s.vw_key_airport_hk in (select vw_key from raw_vault.vw_stg_busy_sat_airport where vw_is_busy)
    and s.vw_fault is null
    and s.vw_key_airport_hk <> repeat('0', 64)
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) as vw_copy,
    case
      when name is distinct from first_value(name) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'name'
      when city is distinct from first_value(city) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'city'
      when state is distinct from first_value(state) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'state'
      when latitude is distinct from first_value(latitude) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'latitude'
      when longitude is distinct from first_value(longitude) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'longitude'
    end as vw_differing
  from delivered r
),
-- One of them stands for all. If any two differ, all are in conflict
vetted as (
  select c.*,
    case when vw_conflict is not null then 'conflict' end as vw_problem,
    nullif(vw_conflict, '') as vw_column
  from (select c.*, max(vw_differing) over (partition by vw_key, vw_load_ts) as vw_conflict from copies c) c
  where vw_copy = 1
),
-- The versions that it holds
stored as (
  select s.airport_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.name, s.city, s.state, s.latitude, s.longitude,
    s.run_id as vw_written
  from raw_vault.sat_airport s
  where s.airport_hk in (select vw_key from raw_vault.vw_stg_busy_sat_airport where vw_is_busy)
),
-- Each key's latest version
latest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts desc) as vw_rank from stored r) r
  where vw_rank = 1
),
-- The load date up to which every key has been read
newest as (
  select cast(coalesce((select fact_value from raw_vault.vw_facts
   where table_name = 'sat_airport' and fact = 'read_for_every_key' order by run_id desc limit 1),
  (select fact_value from raw_vault.vw_facts
   where table_name = 'sat_airport' and fact = 'newest_load_date' order by run_id desc limit 1)) as timestamp_ntz(6)) as vw_load_ts
),
-- The latest load date at which a key came without a new version
marked as (
  select row_key as vw_key, max(load_ts) as vw_load_ts from raw_vault.vw_read_sat_airport
  where row_key in (select vw_key from vetted)
  group by row_key
),
-- A row is in the past if its key has been delivered at that date or a later one
placed as (
  select v.*, coalesce((coalesce(v.vw_load_ts <= l.vw_load_ts or (l.vw_key is not null and v.vw_load_ts < (select vw_load_ts from newest)), false)
    or v.vw_load_ts <= m.vw_load_ts), false) as vw_past
  from vetted v
  left join latest l on l.vw_key = v.vw_key
  left join marked m on m.vw_key = v.vw_key
  where v.vw_problem is null
),
-- Each key's latest version, and all that follows it
events as (
  select vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, false as vw_is_new
  from latest
  union all
  select vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, true
  from placed
  where not vw_past
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when lag(vw_key) over (partition by vw_key order by vw_is_new, vw_load_ts) is null then true
      when name is distinct from lag(name) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when city is distinct from lag(city) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when state is distinct from lag(state) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when latitude is distinct from lag(latitude) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when longitude is distinct from lag(longitude) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      else false
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude,
    vw_is_new,
    row_number() over (partition by vw_key order by vw_is_new, vw_load_ts) as vw_number
  from compared
  where vw_counts
),
-- A version that isn't after the one before it is stored a microsecond after it
dated as (
  select v.*,
    dateadd(microsecond, vw_number, max(dateadd(microsecond, -vw_number, vw_load_ts))
      over (partition by vw_key order by vw_is_new, vw_load_ts rows between unbounded preceding and current row)) as vw_stored_ts
  from versions v
),
-- Rows in the past, among the versions of their keys
points as (
  select vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, 0 as vw_is_row, vw_written
  from stored where vw_key in (select vw_key from placed where vw_past)
  union all
  select vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, 1, null
  from placed where vw_past
),
-- Each version with the rows at which it was in force. Span 0 has none
spans as (
  select p.*,
    sum(1 - vw_is_row) over (partition by vw_key order by vw_load_ts, vw_is_row
      rows between unbounded preceding and current row) as vw_span
  from points p
),
-- Rows that contradict that version, in the attributes that it had
late as (
  select vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, nullif(vw_differing, '') as vw_column
  from (
    select s.*,
      case
        when name is distinct from first_value(name) over (partition by vw_key, vw_span order by vw_is_row) then 'name'
        when city is distinct from first_value(city) over (partition by vw_key, vw_span order by vw_is_row) then 'city'
        when state is distinct from first_value(state) over (partition by vw_key, vw_span order by vw_is_row) then 'state'
        when latitude is distinct from first_value(latitude) over (partition by vw_key, vw_span order by vw_is_row) then 'latitude'
        when longitude is distinct from first_value(longitude) over (partition by vw_key, vw_span order by vw_is_row) then 'longitude'
      end as vw_differing
    from spans s
  ) held_against
  where vw_is_row = 1 and case when vw_span = 0 then true else vw_differing is not null end
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, vw_stored_ts
from dated where vw_is_new
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, cast(null as timestamp_ntz(6))
from vetted where vw_problem is not null
union all
select case when (false
  or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'sat_airport' and x.row_key = late.vw_key and x.row_place = to_char(late.vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'))) then 'excused' else 'late' end, vw_column,
  vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, cast(null as timestamp_ntz(6))
from late;

-- Find the keys of sat_flight that need comparing
create transient table raw_vault.vw_stg_busy_sat_flight as
with
-- The rows that reach sat_flight
delivered as (
  select s.vw_key_route_hk as vw_key, vw_load_ts, vw_record_source, date as flown_at,
    delay as delay_minutes, distance as miles, delayed
  from (
    select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_flights
  ) s
  where s.vw_fault is null
    and s.vw_key_route_hk <> repeat('0', 64)
),
-- Whether the delivery is small beside the table
sizes as (
  select 3 * (select count(*) from raw_vault.vw_stg_rows_flights) < (select count(*) from raw_vault.sat_flight) as vw_is_small
),
-- The versions that it holds: of the delivered keys if so, and else of all
stored as (
  select s.route_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.flown_at, s.delay_minutes, s.miles, s.delayed,
    s.run_id as vw_written
  from raw_vault.sat_flight s
  where s.route_hk in (select vw_key_route_hk from raw_vault.vw_stg_rows_flights where vw_key_route_hk <> repeat('0', 64)) and (select vw_is_small from sizes)
  union all
  select s.route_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.flown_at, s.delay_minutes, s.miles, s.delayed,
    s.run_id as vw_written
  from raw_vault.sat_flight s
  where s.route_hk <> repeat('0', 64) and not (select vw_is_small from sizes)
),
-- Each key's latest version
latest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts desc) as vw_rank from stored r) r
  where vw_rank = 1
)
-- New keys, and known ones with a row unlike their latest version
select d.vw_key, count(l.vw_key) > 0 or count(*) > 1 as vw_is_busy
from delivered d
left join latest l on l.vw_key = d.vw_key
where (l.vw_key is null
  or d.vw_load_ts < l.vw_load_ts
  or d.flown_at is distinct from l.flown_at
  or d.delay_minutes is distinct from l.delay_minutes
  or d.miles is distinct from l.miles
  or d.delayed is distinct from l.delayed)
group by d.vw_key;

-- Find the changes for sat_flight
create transient table raw_vault.vw_stg_verdicts_sat_flight as
with
-- The rows that reach sat_flight
delivered as (
  select s.vw_key_route_hk as vw_key, vw_load_ts, vw_record_source, date as flown_at,
    delay as delay_minutes, distance as miles, delayed
  from (
    select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_flights
  ) s
  where s.vw_key_route_hk in (select vw_key from raw_vault.vw_stg_busy_sat_flight where vw_is_busy)
    and s.vw_fault is null
    and s.vw_key_route_hk <> repeat('0', 64)
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) as vw_copy,
    case
      when flown_at is distinct from first_value(flown_at) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'flown_at'
      when delay_minutes is distinct from first_value(delay_minutes) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'delay_minutes'
      when miles is distinct from first_value(miles) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'miles'
      when delayed is distinct from first_value(delayed) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'delayed'
    end as vw_differing
  from delivered r
),
-- One of them stands for all. If any two differ, all are in conflict
vetted as (
  select c.*,
    case when vw_conflict is not null then 'conflict' end as vw_problem,
    nullif(vw_conflict, '') as vw_column
  from (select c.*, max(vw_differing) over (partition by vw_key, vw_load_ts) as vw_conflict from copies c) c
  where vw_copy = 1
),
-- The versions that it holds
stored as (
  select s.route_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.flown_at, s.delay_minutes, s.miles, s.delayed,
    s.run_id as vw_written
  from raw_vault.sat_flight s
  where s.route_hk in (select vw_key from raw_vault.vw_stg_busy_sat_flight where vw_is_busy)
),
-- Each key's latest version
latest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts desc) as vw_rank from stored r) r
  where vw_rank = 1
),
-- The load date up to which every key has been read
newest as (
  select cast(coalesce((select fact_value from raw_vault.vw_facts
   where table_name = 'sat_flight' and fact = 'read_for_every_key' order by run_id desc limit 1),
  (select fact_value from raw_vault.vw_facts
   where table_name = 'sat_flight' and fact = 'newest_load_date' order by run_id desc limit 1)) as timestamp_ntz(6)) as vw_load_ts
),
-- The latest load date at which a key came without a new version
marked as (
  select row_key as vw_key, max(load_ts) as vw_load_ts from raw_vault.vw_read_sat_flight
  where row_key in (select vw_key from vetted)
  group by row_key
),
-- A row is in the past if its key has been delivered at that date or a later one
placed as (
  select v.*, coalesce((coalesce(v.vw_load_ts <= l.vw_load_ts or (l.vw_key is not null and v.vw_load_ts < (select vw_load_ts from newest)), false)
    or v.vw_load_ts <= m.vw_load_ts), false) as vw_past
  from vetted v
  left join latest l on l.vw_key = v.vw_key
  left join marked m on m.vw_key = v.vw_key
  where v.vw_problem is null
),
-- Each key's latest version, and all that follows it
events as (
  select vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, false as vw_is_new
  from latest
  union all
  select vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, true
  from placed
  where not vw_past
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when lag(vw_key) over (partition by vw_key order by vw_is_new, vw_load_ts) is null then true
      when flown_at is distinct from lag(flown_at) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when delay_minutes is distinct from lag(delay_minutes) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when miles is distinct from lag(miles) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when delayed is distinct from lag(delayed) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      else false
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed,
    vw_is_new,
    row_number() over (partition by vw_key order by vw_is_new, vw_load_ts) as vw_number
  from compared
  where vw_counts
),
-- A version that isn't after the one before it is stored a microsecond after it
dated as (
  select v.*,
    dateadd(microsecond, vw_number, max(dateadd(microsecond, -vw_number, vw_load_ts))
      over (partition by vw_key order by vw_is_new, vw_load_ts rows between unbounded preceding and current row)) as vw_stored_ts
  from versions v
),
-- Rows in the past, among the versions of their keys
points as (
  select vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, 0 as vw_is_row, vw_written
  from stored where vw_key in (select vw_key from placed where vw_past)
  union all
  select vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, 1, null
  from placed where vw_past
),
-- Each version with the rows at which it was in force. Span 0 has none
spans as (
  select p.*,
    sum(1 - vw_is_row) over (partition by vw_key order by vw_load_ts, vw_is_row
      rows between unbounded preceding and current row) as vw_span
  from points p
),
-- Rows that contradict that version, in the attributes that it had
late as (
  select vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, nullif(vw_differing, '') as vw_column
  from (
    select s.*,
      case
        when flown_at is distinct from first_value(flown_at) over (partition by vw_key, vw_span order by vw_is_row) then 'flown_at'
        when delay_minutes is distinct from first_value(delay_minutes) over (partition by vw_key, vw_span order by vw_is_row) then 'delay_minutes'
        when miles is distinct from first_value(miles) over (partition by vw_key, vw_span order by vw_is_row) then 'miles'
        when delayed is distinct from first_value(delayed) over (partition by vw_key, vw_span order by vw_is_row) then 'delayed'
      end as vw_differing
    from spans s
  ) held_against
  where vw_is_row = 1 and case when vw_span = 0 then true else vw_differing is not null end
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, vw_stored_ts
from dated where vw_is_new
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, cast(null as timestamp_ntz(6))
from vetted where vw_problem is not null
union all
select case when (false
  or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'sat_flight' and x.row_key = late.vw_key and x.row_place = to_char(late.vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'))) then 'excused' else 'late' end, vw_column,
  vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, cast(null as timestamp_ntz(6))
from late;

-- Check flights: unreadable
select s.vw_place as place, coalesce(s.origin, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_flights
) s
where s.vw_fault is not null
order by 2, 1;

-- Check airports: unreadable
select s.vw_place as place, coalesce(s.iata, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_airports
) s
where s.vw_fault is not null
order by 2, 1;

-- Check airports for sat_airport: empty key
select s.vw_place as place, coalesce(s.iata, 'NULL') as "key"
from (
  select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_airports
) s
where s.vw_key_airport_hk = repeat('0', 64)
  and s.vw_fault is null
order by 2, 1;

-- Check airports for sat_airport: conflict
select s.vw_place as place,
  coalesce(s.iata, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'name, city, state, latitude, longitude') as "column",
  case v.vw_column
    when 'name' then coalesce(s.name, 'NULL')
    when 'city' then coalesce(s.city, 'NULL')
    when 'state' then coalesce(s.state, 'NULL')
    when 'latitude' then coalesce(case s.latitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
      when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
      else regexp_replace(lower(trim(to_char(s.latitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, 'NULL')
    when 'longitude' then coalesce(case s.longitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
      when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
      else regexp_replace(lower(trim(to_char(s.longitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, 'NULL')
    else coalesce(s.name, 'NULL') || ', ' || coalesce(s.city, 'NULL') || ', ' || coalesce(s.state, 'NULL') || ', ' || coalesce(case s.latitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
      when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
      else regexp_replace(lower(trim(to_char(s.latitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, 'NULL') || ', ' || coalesce(case s.longitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
      when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
      else regexp_replace(lower(trim(to_char(s.longitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, 'NULL')
  end as "value"
from (
  select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_airports
) s
join raw_vault.vw_stg_verdicts_sat_airport v on v.vw_verdict = 'conflict'
  and v.vw_key = s.vw_key_airport_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_airport_hk <> repeat('0', 64)
order by 2, 1;

-- Check airports for sat_airport: late
select s.vw_place as place,
  coalesce(s.iata, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'name, city, state, latitude, longitude') as "column",
  case v.vw_column
    when 'name' then coalesce(s.name, 'NULL')
    when 'city' then coalesce(s.city, 'NULL')
    when 'state' then coalesce(s.state, 'NULL')
    when 'latitude' then coalesce(case s.latitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
      when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
      else regexp_replace(lower(trim(to_char(s.latitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, 'NULL')
    when 'longitude' then coalesce(case s.longitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
      when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
      else regexp_replace(lower(trim(to_char(s.longitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, 'NULL')
    else coalesce(s.name, 'NULL') || ', ' || coalesce(s.city, 'NULL') || ', ' || coalesce(s.state, 'NULL') || ', ' || coalesce(case s.latitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
      when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
      else regexp_replace(lower(trim(to_char(s.latitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, 'NULL') || ', ' || coalesce(case s.longitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
      when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
      else regexp_replace(lower(trim(to_char(s.longitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, 'NULL')
  end as "value"
from (
  select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_airports
) s
join raw_vault.vw_stg_verdicts_sat_airport v on v.vw_verdict = 'late'
  and v.vw_key = s.vw_key_airport_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_airport_hk <> repeat('0', 64)
order by 2, 1;

-- Check flights for sat_flight: empty key
select s.vw_place as place,
  coalesce(s.origin, 'NULL') || ', ' || coalesce(s.destination, 'NULL') || ', ' || coalesce(to_char(s.date, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL') || ', ' || coalesce(s.origin, 'NULL') || ', ' || coalesce(s.destination, 'NULL') as "key"
from (
  select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_flights
) s
where s.vw_key_route_hk = repeat('0', 64)
  and s.vw_fault is null
order by 2, 1;

-- Check flights for sat_flight: conflict
select s.vw_place as place,
  coalesce(s.origin, 'NULL') || ', ' || coalesce(s.destination, 'NULL') || ', ' || coalesce(to_char(s.date, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL') || ', ' || coalesce(s.origin, 'NULL') || ', ' || coalesce(s.destination, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'flown_at, delay_minutes, miles, delayed') as "column",
  case v.vw_column
    when 'flown_at' then coalesce(to_char(s.date, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL')
    when 'delay_minutes' then coalesce(cast(s.delay as text), 'NULL')
    when 'miles' then coalesce(cast(s.distance as text), 'NULL')
    when 'delayed' then coalesce(cast(s.delayed as text), 'NULL')
    else coalesce(to_char(s.date, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL') || ', ' || coalesce(cast(s.delay as text), 'NULL') || ', ' || coalesce(cast(s.distance as text), 'NULL') || ', ' || coalesce(cast(s.delayed as text), 'NULL')
  end as "value"
from (
  select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_flights
) s
join raw_vault.vw_stg_verdicts_sat_flight v on v.vw_verdict = 'conflict'
  and v.vw_key = s.vw_key_route_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_route_hk <> repeat('0', 64)
order by 2, 1;

-- Check flights for sat_flight: late
select s.vw_place as place,
  coalesce(s.origin, 'NULL') || ', ' || coalesce(s.destination, 'NULL') || ', ' || coalesce(to_char(s.date, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL') || ', ' || coalesce(s.origin, 'NULL') || ', ' || coalesce(s.destination, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'flown_at, delay_minutes, miles, delayed') as "column",
  case v.vw_column
    when 'flown_at' then coalesce(to_char(s.date, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL')
    when 'delay_minutes' then coalesce(cast(s.delay as text), 'NULL')
    when 'miles' then coalesce(cast(s.distance as text), 'NULL')
    when 'delayed' then coalesce(cast(s.delayed as text), 'NULL')
    else coalesce(to_char(s.date, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL') || ', ' || coalesce(cast(s.delay as text), 'NULL') || ', ' || coalesce(cast(s.distance as text), 'NULL') || ', ' || coalesce(cast(s.delayed as text), 'NULL')
  end as "value"
from (
  select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_flights
) s
join raw_vault.vw_stg_verdicts_sat_flight v on v.vw_verdict = 'late'
  and v.vw_key = s.vw_key_route_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_route_hk <> repeat('0', 64)
order by 2, 1;

-- Record that rows will change
update raw_vault.vw_runs
set began_loading = true
where run_id = 1;

-- Load hub_airport
insert into raw_vault.hub_airport (airport_hk, iata, load_ts, record_source, run_id)
with
-- The rows of every feed
delivered as (
  select s.vw_key_airport_hk as vw_key, nullif(trim(iata, ' \t\n\r' || chr(160)), '') as iata,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_airports
  ) s
  where vw_fault is null and s.vw_key_airport_hk <> repeat('0', 64)
  union all
  select s.vw_key_airport_hk as vw_key, nullif(trim(origin, ' \t\n\r' || chr(160)), '') as iata,
    vw_load_ts, vw_record_source, 2 as vw_precedence
  from (
    select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_flights
  ) s
  where vw_fault is null and s.vw_key_airport_hk <> repeat('0', 64)
  union all
  select s.vw_key_airport_hk_2 as vw_key, nullif(trim(destination, ' \t\n\r' || chr(160)), '') as iata,
    vw_load_ts, vw_record_source, 2 as vw_precedence
  from (
    select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_flights
  ) s
  where vw_fault is null and s.vw_key_airport_hk_2 <> repeat('0', 64)
),
-- Keys that hub_airport doesn't hold yet
lacking as (
  select d.* from delivered d
  left join raw_vault.hub_airport t on t.airport_hk = d.vw_key
  where t.airport_hk is null
),
-- The earliest load date wins, then the first feed, then the lowest text
earliest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts, vw_precedence, iata nulls first, vw_record_source nulls first) as vw_rank from lacking r) r
  where vw_rank = 1
)
select vw_key, iata, vw_load_ts, vw_record_source, 1
from earliest;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'hub_airport', 'deliveries_of_airports', cast(1 as text), 1
union all
select 'hub_airport', 'reading_of_airports', '7f4995d7b2656cf2943cfe2571eb090e61a8bfba136c46222d5d493029c171fd', 1
union all
select 'hub_airport', 'notations_of_airports', 'numbers decimal-point 2001-01-01 00:00:00', 1
union all
select 'hub_airport', 'deliveries_of_flights', cast(1 as text), 1
union all
select 'hub_airport', 'reading_of_flights', '9a4438a0ec6dacbe7a694e91b5f241886c30d650d447bf4f10810eb72b786bc1', 1
union all
        -- The definition that these rows were loaded under
select 'hub_airport', fact, fact_value, 1
from (values
  ('kind', 'hub'),
  ('hashing', 'sha256'),
  ('hash_key', 'airport_hk'),
  ('key', 'iata'),
  ('letter_case', 'case-insensitive'),
  ('columns', 'load_ts, record_source'),
  ('key_types', 'text airports.iata
text flights.destination
text flights.origin'),
  ('old_spellings', '[]'),
  ('first_name', 'hub_airport')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.hub_airport where run_id <> 0);

-- Load hub_flight
insert into raw_vault.hub_flight (flight_hk, origin, destination, flight_time, load_ts, record_source, run_id)
with
-- The rows of every feed
delivered as (
  select s.vw_key_flight_hk as vw_key, nullif(trim(origin, ' \t\n\r' || chr(160)), '') as origin,
    nullif(trim(destination, ' \t\n\r' || chr(160)), '') as destination,
    to_char(date, 'YYYY-MM-DD HH24:MI:SS.FF6') as flight_time,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_flights
  ) s
  where vw_fault is null and s.vw_key_flight_hk <> repeat('0', 64)
),
-- Keys that hub_flight doesn't hold yet
lacking as (
  select d.* from delivered d
  left join raw_vault.hub_flight t on t.flight_hk = d.vw_key
  where t.flight_hk is null
),
-- The earliest load date wins, then the first feed, then the lowest text
earliest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts, vw_precedence,
    origin nulls first,
    destination nulls first,
    flight_time nulls first,
    vw_record_source nulls first) as vw_rank from lacking r) r
  where vw_rank = 1
)
select vw_key, origin, destination, flight_time, vw_load_ts, vw_record_source, 1
from earliest;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'hub_flight', 'deliveries_of_flights', cast(1 as text), 1
union all
select 'hub_flight', 'reading_of_flights', '19888915f177981d6eadfe98c0d4d694c03330959b8224a093a2ce4be4532eed', 1
union all
        -- The definition that these rows were loaded under
select 'hub_flight', fact, fact_value, 1
from (values
  ('kind', 'hub'),
  ('hashing', 'sha256'),
  ('hash_key', 'flight_hk'),
  ('key', 'origin, destination, flight_time'),
  ('letter_case', 'case-insensitive'),
  ('columns', 'load_ts, record_source'),
  ('key_types', 'timestamp flights.date
text flights.destination
text flights.origin'),
  ('old_spellings', '[]'),
  ('first_name', 'hub_flight')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.hub_flight where run_id <> 0);

-- Load lnk_route
insert into raw_vault.lnk_route (route_hk, flight_hk, origin_hk, destination_hk, load_ts, record_source, run_id)
with
-- The rows of every feed
delivered as (
  select s.vw_key_route_hk as vw_key, vw_key_flight_hk as flight_hk,
    vw_key_airport_hk as origin_hk,
    vw_key_airport_hk_2 as destination_hk,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_flights
  ) s
  where vw_fault is null and s.vw_key_route_hk <> repeat('0', 64)
),
-- Keys that lnk_route doesn't hold yet
lacking as (
  select d.* from delivered d
  left join raw_vault.lnk_route t on t.route_hk = d.vw_key
  where t.route_hk is null
),
-- The earliest load date wins, then the first feed, then the lowest text
earliest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts, vw_precedence, vw_record_source nulls first) as vw_rank from lacking r) r
  where vw_rank = 1
)
select vw_key, flight_hk, origin_hk, destination_hk, vw_load_ts, vw_record_source, 1
from earliest;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'lnk_route', 'deliveries_of_flights', cast(1 as text), 1
union all
select 'lnk_route', 'reading_of_flights', 'e9604d6258528916aeda897df50eecdda482cc420daa7999341262fc30a61761', 1
union all
        -- The definition that these rows were loaded under
select 'lnk_route', fact, fact_value, 1
from (values
  ('kind', 'link'),
  ('hashing', 'sha256'),
  ('hash_key', 'route_hk'),
  ('key', 'flight_hk on hub_flight, origin_hk on hub_airport, destination_hk on hub_airport'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'lnk_route')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.lnk_route where run_id <> 0);

-- Load sat_airport
insert into raw_vault.sat_airport (airport_hk, load_ts, record_source, hashdiff, name, city, state, latitude, longitude, run_id)
with
-- The new versions, and the new keys that came with one row
new_rows as (
  select vw_key, vw_load_ts, vw_record_source, name, city, state, latitude, longitude, vw_stored_ts
  from raw_vault.vw_stg_verdicts_sat_airport
  where vw_verdict = 'version'
  union all
  select n.*, vw_load_ts
  from (
    select s.vw_key_airport_hk as vw_key, vw_load_ts, vw_record_source, name, city, state, latitude,
      longitude
    from (
      select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_airports
    ) s
    where s.vw_key_airport_hk in (select vw_key from raw_vault.vw_stg_busy_sat_airport where not vw_is_busy)
      and s.vw_fault is null
      and s.vw_key_airport_hk <> repeat('0', 64)
  ) n
)
select vw_key as airport_hk,
  vw_stored_ts as load_ts,
  vw_record_source as record_source,
  sha2(coalesce(replace(replace(replace(name, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(city, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(state, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(case latitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
    when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
    else regexp_replace(lower(trim(to_char(latitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, '^^')
    || '||' || coalesce(case longitude when 0 then '0' when cast('NaN' as double precision) then 'NaN'
    when cast('inf' as double precision) then 'Infinity' when cast('-inf' as double precision) then '-Infinity'
    else regexp_replace(lower(trim(to_char(longitude, '0.0000000000000000EEEEE'))), 'e([+-])0', 'e\\1') end, '^^'), 256) as hashdiff,
  name,
  city,
  state,
  latitude,
  longitude,
  1 as run_id
from new_rows;
-- How far each key has been read, where no version shows it
insert into raw_vault.vw_read_sat_airport (row_key, load_ts, is_deleted, run_id)
select vw_key, vw_load_ts, false, 1
from (select vw_key, max(vw_load_ts) as vw_load_ts from (select s.vw_key_airport_hk as vw_key, vw_load_ts
from (
  select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_airports
) s
where s.vw_fault is null
  and s.vw_key_airport_hk <> repeat('0', 64)) d group by vw_key) d
where not exists (select 1 from (select airport_hk as vw_key, load_ts as vw_load_ts from raw_vault.sat_airport) v where v.vw_key = d.vw_key and v.vw_load_ts >= d.vw_load_ts)
  and not exists (select 1 from raw_vault.vw_read_sat_airport m where m.row_key = d.vw_key and m.load_ts >= d.vw_load_ts);
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'sat_airport', 'read_for_every_key', coalesce((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_airport' and fact = 'newest_load_date' order by run_id desc limit 1), '1900-01-01 00:00:00'), 1
where (select fact_value from raw_vault.vw_facts
 where table_name = 'sat_airport' and fact = 'read_for_every_key' order by run_id desc limit 1) is null
union all
select 'sat_airport', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select s.vw_key_airport_hk as vw_key, vw_load_ts
    from (
      select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_airports
    ) s
    where s.vw_fault is null
      and s.vw_key_airport_hk <> repeat('0', 64)
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_airport' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'sat_airport', 'deliveries_of_airports', cast(1 as text), 1
union all
select 'sat_airport', 'reading_of_airports', '314786c36abce20387c57fc30c9554fd8770677f613af7b1dc7acad31ad1c862', 1
union all
select 'sat_airport', 'notations_of_airports', 'numbers decimal-point 2001-01-01 00:00:00', 1
union all
        -- The definition that these rows were loaded under
select 'sat_airport', fact, fact_value, 1
from (values
  ('kind', 'standard satellite'),
  ('hashing', 'sha256'),
  ('hash_key', 'airport_hk'),
  ('parent', 'hub_airport'),
  ('hash_diff', 'hashdiff'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'sat_airport'),
  ('compare', 'exact'),
  ('compared_columns', 'name, city, state, latitude, longitude')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.sat_airport where run_id <> 0);

-- Load sat_flight
insert into raw_vault.sat_flight (route_hk, load_ts, record_source, hashdiff, flown_at, delay_minutes, miles, delayed, run_id)
with
-- The new versions, and the new keys that came with one row
new_rows as (
  select vw_key, vw_load_ts, vw_record_source, flown_at, delay_minutes, miles, delayed, vw_stored_ts
  from raw_vault.vw_stg_verdicts_sat_flight
  where vw_verdict = 'version'
  union all
  select n.*, vw_load_ts
  from (
    select s.vw_key_route_hk as vw_key, vw_load_ts, vw_record_source, date as flown_at,
      delay as delay_minutes, distance as miles, delayed
    from (
      select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_flights
    ) s
    where s.vw_key_route_hk in (select vw_key from raw_vault.vw_stg_busy_sat_flight where not vw_is_busy)
      and s.vw_fault is null
      and s.vw_key_route_hk <> repeat('0', 64)
  ) n
)
select vw_key as route_hk,
  vw_stored_ts as load_ts,
  vw_record_source as record_source,
  sha2(coalesce(to_char(flown_at, 'YYYY-MM-DD HH24:MI:SS.FF6'), '^^')
    || '||' || coalesce(cast(delay_minutes as text), '^^')
    || '||' || coalesce(cast(miles as text), '^^')
    || '||' || coalesce(cast(delayed as text), '^^'), 256) as hashdiff,
  flown_at,
  delay_minutes,
  miles,
  delayed,
  1 as run_id
from new_rows;
-- How far each key has been read, where no version shows it
insert into raw_vault.vw_read_sat_flight (row_key, load_ts, is_deleted, run_id)
select vw_key, vw_load_ts, false, 1
from (select vw_key, max(vw_load_ts) as vw_load_ts from (select s.vw_key_route_hk as vw_key, vw_load_ts
from (
  select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_flights
) s
where s.vw_fault is null
  and s.vw_key_route_hk <> repeat('0', 64)) d group by vw_key) d
where not exists (select 1 from (select route_hk as vw_key, load_ts as vw_load_ts from raw_vault.sat_flight) v where v.vw_key = d.vw_key and v.vw_load_ts >= d.vw_load_ts)
  and not exists (select 1 from raw_vault.vw_read_sat_flight m where m.row_key = d.vw_key and m.load_ts >= d.vw_load_ts);
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'sat_flight', 'read_for_every_key', coalesce((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_flight' and fact = 'newest_load_date' order by run_id desc limit 1), '1900-01-01 00:00:00'), 1
where (select fact_value from raw_vault.vw_facts
 where table_name = 'sat_flight' and fact = 'read_for_every_key' order by run_id desc limit 1) is null
union all
select 'sat_flight', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select s.vw_key_route_hk as vw_key, vw_load_ts
    from (
      select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_flights
    ) s
    where s.vw_fault is null
      and s.vw_key_route_hk <> repeat('0', 64)
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_flight' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'sat_flight', 'deliveries_of_flights', cast(1 as text), 1
union all
select 'sat_flight', 'reading_of_flights', '4ce92e15036f0988a71c30cecf5352f1b27e6707fdaef045380684f3daa5a77d', 1
union all
        -- The definition that these rows were loaded under
select 'sat_flight', fact, fact_value, 1
from (values
  ('kind', 'standard satellite'),
  ('hashing', 'sha256'),
  ('hash_key', 'route_hk'),
  ('parent', 'lnk_route'),
  ('hash_diff', 'hashdiff'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'sat_flight'),
  ('compare', 'exact'),
  ('compared_columns', 'flown_at, delay_minutes, miles, delayed')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.sat_flight where run_id <> 0);

-- Record the deliveries of flights
insert into raw_vault.vw_deliveries (run_id,
  delivery_no,
  model,
  source,
  name,
  checksum,
  row_count,
  rejected_count,
  first_load_ts,
  last_load_ts,
  ends_in_line_end,
  is_archived,
  is_left_out)
select run_id, delivery_no, 'flights.hdv', 'flights', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('BTS' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_flights
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/flights_20010201.csv', '56043:1824058145', cast('2001-02-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/flights_20010301.csv', '48373:64416267', cast('2001-03-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/flights_20010401.csv', '56867:11113317', cast('2001-04-01 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
  )
  select cast(1 as number(19,0)) as run_id,
    cast(1 as number(19,0)) * 1000000 + row_number() over (order by coalesce(n.vw_date, c.vw_first), n.vw_delivery) as delivery_no,
    n.vw_delivery as name, n.vw_checksum as checksum, coalesce(c.vw_rows, 0) as row_count,
    coalesce(n.vw_date, c.vw_first) as first_load_ts, coalesce(n.vw_date, c.vw_last) as last_load_ts,
    n.vw_line_end as ends_in_line_end, false as is_archived
  from named n
  left join counted c on c.vw_delivery = n.vw_delivery
  -- One with rows from too far ahead is read again when their day has come
  where coalesce(n.vw_date, c.vw_last, cast('2025-01-01 00:00:00' as timestamp_ntz(6))) <= cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
    and coalesce(true, true)
    and not exists (
      select 1 from raw_vault.vw_deliveries d
      where d.model = 'flights.hdv' and d.source = 'flights' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the deliveries of airports
insert into raw_vault.vw_deliveries (run_id,
  delivery_no,
  model,
  source,
  name,
  checksum,
  row_count,
  rejected_count,
  first_load_ts,
  last_load_ts,
  ends_in_line_end,
  is_archived,
  is_left_out)
select run_id, delivery_no, 'flights.hdv', 'airports', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('FAA' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_airports
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/airports_20010101.csv', '13587:246655263', cast('2001-01-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/airports_20010315.csv', '122:1191396287', cast('2001-03-15 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
  )
  select cast(1 as number(19,0)) as run_id,
    cast(1 as number(19,0)) * 1000000 + row_number() over (order by coalesce(n.vw_date, c.vw_first), n.vw_delivery) as delivery_no,
    n.vw_delivery as name, n.vw_checksum as checksum, coalesce(c.vw_rows, 0) as row_count,
    coalesce(n.vw_date, c.vw_first) as first_load_ts, coalesce(n.vw_date, c.vw_last) as last_load_ts,
    n.vw_line_end as ends_in_line_end, false as is_archived
  from named n
  left join counted c on c.vw_delivery = n.vw_delivery
  -- One with rows from too far ahead is read again when their day has come
  where coalesce(n.vw_date, c.vw_last, cast('2025-01-01 00:00:00' as timestamp_ntz(6))) <= cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
    and coalesce(true, true)
    and not exists (
      select 1 from raw_vault.vw_deliveries d
      where d.model = 'flights.hdv' and d.source = 'airports' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the model's version
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'flights.hdv', 'model_version', '057c53abfceee9d45cd663701dfaf640e6840e2d4fc228b45ab0ac9810889189', 1;

-- Record the success
update raw_vault.vw_runs
set status = 'succeeded',
  ended_at = cast(sysdate() as timestamp_ntz(6))
where run_id = 1 and status = 'running';

-- Record a failure, if there was one
update raw_vault.vw_runs
set status = 'failed',
  ended_at = cast(sysdate() as timestamp_ntz(6))
where run_id = 1 and status = 'running';

-- Drop the staging tables
drop table if exists raw_vault.vw_stg_copy_flights;
drop table if exists raw_vault.vw_stg_rows_flights;
drop table if exists raw_vault.vw_stg_copy_airports;
drop table if exists raw_vault.vw_stg_rows_airports;
drop table if exists raw_vault.vw_stg_busy_sat_airport;
drop table if exists raw_vault.vw_stg_verdicts_sat_airport;
drop table if exists raw_vault.vw_stg_busy_sat_flight;
drop table if exists raw_vault.vw_stg_verdicts_sat_flight;

-- Create the schema and its records
create schema if not exists marts;
create table if not exists marts.vw_runs (
  run_id number(19,0),
  model text,
  run_time timestamp_ntz(6),
  status text,
  is_whole boolean,
  began_loading boolean,
  started_at timestamp_ntz(6),
  ended_at timestamp_ntz(6));
create table if not exists marts.vw_facts (
  table_name text,
  fact text,
  fact_value text,
  run_id number(19,0));

-- Note which tables are this model's
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
-- An update changes only the tables and views that are noted as its model's
select table_name, 'owner', fact_value, 1
from (values
  ('dim_airport', 'flights: flights.hdm'),
  ('fact_flight', 'flights: flights.hdm'),
  ('dim_date', 'flights: flights.hdm')
) as noted (table_name, fact_value);

-- Record the run
insert into marts.vw_runs (run_id, model, run_time, status, is_whole, began_loading, started_at)
select 1, 'flights.hdm', cast('2025-01-01 00:00:00' as timestamp_ntz(6)), 'running', true, false, cast(sysdate() as timestamp_ntz(6));

-- Record that rows will change
update marts.vw_runs
set began_loading = true
where run_id = 1;

-- Create the view dim_airport
create or replace view marts.dim_airport as
with
-- the rows of sat_airport
rows_1 as (
  select airport_hk as vw_key, load_ts as vw_at, name, city, state
  from raw_vault.sat_airport t
  where airport_hk <> repeat('0', 64)
),
-- each key's latest
latest_1 as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_at desc) as vw_rank from rows_1 r) r
  where vw_rank = 1
),
-- one row for each key of hub_airport
members as (
  select p.airport_hk as vw_key, cast('1900-01-01 00:00:00' as timestamp_ntz(6)) as vw_from, p.load_ts as vw_since,
    p.iata as iata, latest_1.name as name, latest_1.city as city, latest_1.state as state
  from raw_vault.hub_airport p
  left join latest_1 on latest_1.vw_key = p.airport_hk
  where p.airport_hk <> repeat('0', 64)
),
-- each row under its key
keyed as (
  select m.vw_key as airport_key,
    m.*
  from members m
)
select airport_key, iata, name, city, state
from keyed
union all
-- the unknown member
select repeat('0', 64),
  cast(null as text),
  cast(null as text),
  cast(null as text),
  cast(null as text);
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'dim_airport', 'definition', '3b75b0ec12e29678607f7f112e6d92a6f48133de27ab476882fdeacd8ddf85d4', 1
union all
select 'dim_airport', 'derived_as', 'dimensions', 1;

-- Create the view fact_flight
create or replace view marts.fact_flight as
with
-- the rows of sat_flight
rows_1 as (
  select route_hk as vw_key, load_ts as vw_at, flown_at, delay_minutes, miles, delayed
  from raw_vault.sat_flight t
  where route_hk <> repeat('0', 64)
),
-- each key's latest
latest_1 as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_at desc) as vw_rank from rows_1 r) r
  where vw_rank = 1
),
-- the rows of dim_airport by hub key
members_2 as (
  select d.airport_key as vw_key, d.airport_key as vw_found
  from marts.dim_airport d
),
-- the rows of dim_airport by hub key
members_3 as (
  select d.airport_key as vw_key, d.airport_key as vw_found
  from marts.dim_airport d
),
-- a row for each key of lnk_route; what a dimension doesn't hold is its unknown member
keyed as (
  select p.route_hk,
    latest_1.flown_at as flown_at,
    latest_1.delay_minutes as delay_minutes,
    latest_1.miles as miles,
    latest_1.delayed as delayed,
    coalesce(cast(date_part('year', cast(latest_1.flown_at as date)) * 10000
      + date_part('month', cast(latest_1.flown_at as date)) * 100 + date_part('day', cast(latest_1.flown_at as date)) as number(19,0)), cast(-1 as number(19,0))) as date_key,
    coalesce(members_2.vw_found, repeat('0', 64)) as origin_key,
    coalesce(members_3.vw_found, repeat('0', 64)) as destination_key
  from raw_vault.lnk_route p
  left join latest_1 on latest_1.vw_key = p.route_hk
  left join members_2 on members_2.vw_key = p.origin_hk
  left join members_3 on members_3.vw_key = p.destination_hk
  where p.route_hk <> repeat('0', 64)
)
select route_hk, date_key, origin_key, destination_key, flown_at, delay_minutes, miles, delayed
from keyed;
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'fact_flight', 'definition', '393eb7e8ec78100669fe3096d13957d1422b7c5a091d25c46a275aa546c305ee', 1
union all
select 'fact_flight', 'derived_as', 'facts', 1;

-- Create the view dim_date
create or replace view marts.dim_date as
with
-- the facts' first and last days
dates as (
  select cast(min(flown_at) as date) as vw_earliest, cast(max(flown_at) as date) as vw_latest from marts.fact_flight
),
-- as stated, or else whole calendar years
bounds as (
  select distinct cast(dateadd(day, 1 - cast(date_part('doy', min(vw_earliest)) as number(19,0)), min(vw_earliest)) as date) as vw_first,
    cast(lpad(cast(cast(date_part('year', max(vw_latest)) as number(19,0)) as text), 4, '0') || '-12-31' as date) as vw_last
  from dates
),
-- a row for each day
days as (
  select cast(dateadd(day, n, vw_first) as date) as calendar_date
  from bounds
  cross join (
    select cast(numbers.value as number(19,0)) as n
    from (select (select datediff(day, vw_first, vw_last) from bounds) as vw_last) as bound,
      lateral flatten(input => array_generate_range(0, bound.vw_last + 1)) as numbers) numbers
),
-- an ISO week belongs to the year of its Thursday
counted as (
  select calendar_date, cast(date_part('year', calendar_date) as number(19,0)) as vw_year, cast(date_part('month', calendar_date) as number(19,0)) as vw_month,
    mod(datediff(day, date '0001-01-01', calendar_date), 7) + 1 as vw_weekday,
    cast(dateadd(day, 3 - mod(datediff(day, date '0001-01-01', calendar_date), 7), calendar_date) as date) as vw_thursday
  from days
),
-- each day under its key
keyed as (
  select cast(date_part('year', calendar_date) * 10000
    + date_part('month', calendar_date) * 100 + date_part('day', calendar_date) as number(19,0)) as date_key,
    cast(calendar_date as date) as calendar_date,
    cast(vw_year as number(19,0)) as year,
    cast(ceil(vw_month / 3.0) as number(19,0)) as quarter,
    cast(vw_month as number(19,0)) as month,
    cast(case vw_month
      when 1 then 'January' when 2 then 'February' when 3 then 'March' when 4 then 'April'
      when 5 then 'May' when 6 then 'June' when 7 then 'July' when 8 then 'August'
      when 9 then 'September' when 10 then 'October' when 11 then 'November' when 12 then 'December' end as text) as month_name,
    cast(date_part('day', calendar_date) as number(19,0)) as day,
    cast(vw_weekday as number(19,0)) as weekday,
    cast(case vw_weekday
      when 1 then 'Monday' when 2 then 'Tuesday' when 3 then 'Wednesday' when 4 then 'Thursday'
      when 5 then 'Friday' when 6 then 'Saturday' when 7 then 'Sunday' end as text) as weekday_name,
    cast(vw_weekday >= 6 as boolean) as is_weekend,
    cast(date_part('year', vw_thursday) as number(19,0)) as iso_year,
    cast(ceil(date_part('doy', vw_thursday) / 7.0) as number(19,0)) as iso_week,
    cast(vw_year as number(19,0)) as fiscal_year,
    cast(floor(mod(vw_month + 11, 12) / 3.0) + 1 as number(19,0)) as fiscal_quarter
  from counted
)
select date_key,
  calendar_date,
  year,
  quarter,
  month,
  month_name,
  day,
  weekday,
  weekday_name,
  is_weekend,
  iso_year,
  iso_week,
  fiscal_year,
  fiscal_quarter
from keyed
union all
-- the unknown member
select cast(-1 as number(19,0)),
  cast(null as date),
  cast(null as number(19,0)),
  cast(null as number(19,0)),
  cast(null as number(19,0)),
  cast(null as text),
  cast(null as number(19,0)),
  cast(null as number(19,0)),
  cast(null as text),
  cast(null as boolean),
  cast(null as number(19,0)),
  cast(null as number(19,0)),
  cast(null as number(19,0)),
  cast(null as number(19,0));
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'dim_date', 'definition', '7aae77ce7a165495e0cade1c0d4705cf0b5909535764a010a0c98141e0990506', 1
union all
select 'dim_date', 'derived_as', 'dimensions', 1;

-- Record the model's version
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'flights.hdm', 'model_version', 'e2974cc4af0f1d2800eab690e213947d3a3be5bf8e6d7307f4ed4e8619a6d04c', 1;

-- Record the success
update marts.vw_runs
set status = 'succeeded',
  ended_at = cast(sysdate() as timestamp_ntz(6))
where run_id = 1 and status = 'running';

-- Record a failure, if there was one
update marts.vw_runs
set status = 'failed',
  ended_at = cast(sysdate() as timestamp_ntz(6))
where run_id = 1 and status = 'running';
