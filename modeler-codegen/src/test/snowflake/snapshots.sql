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
  ('staff_history', 'snapshots: snapshots.hdv'),
  ('staff_history_current', 'snapshots: snapshots.hdv'),
  ('rate_history', 'snapshots: snapshots.hdv'),
  ('rate_history_current', 'snapshots: snapshots.hdv'),
  ('vw_versions_staff_history', 'snapshots: snapshots.hdv'),
  ('vw_read_rate_history', 'snapshots: snapshots.hdv'),
  ('vw_versions_rate_history', 'snapshots: snapshots.hdv'),
  ('vw_stg_copy_staff', 'snapshots: snapshots.hdv'),
  ('vw_stg_rows_staff', 'snapshots: snapshots.hdv'),
  ('vw_stg_copy_rates', 'snapshots: snapshots.hdv'),
  ('vw_stg_rows_rates', 'snapshots: snapshots.hdv'),
  ('vw_stg_verdicts_staff_history', 'snapshots: snapshots.hdv'),
  ('vw_stg_verdicts_rate_history', 'snapshots: snapshots.hdv')
) as noted (table_name, fact_value);

-- Record the run
insert into raw_vault.vw_runs (run_id, model, run_time, status, is_whole, began_loading, started_at)
select 1, 'snapshots.hdv', cast('2025-01-01 00:00:00' as timestamp_ntz(6)), 'running', true, false, cast(sysdate() as timestamp_ntz(6));

-- Create staff_history
create table if not exists raw_vault.staff_history (
  staff_no text,
  name text,
  team text,
  grade text,
  desk text,
  valid_from timestamp_ntz(6),
  valid_to timestamp_ntz(6));

-- Create the views of staff_history
create or replace view raw_vault.staff_history_current as
select staff_no, name, team, grade, desk, valid_from, valid_to
from raw_vault.staff_history
where valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6));

-- Create vw_versions_staff_history
create table if not exists raw_vault.vw_versions_staff_history (
  vw_key text,
  vw_load_ts timestamp_ntz(6),
  vw_stored_ts timestamp_ntz(6),
  vw_is_row boolean,
  vw_run number(19,0),
  staff_no text,
  name text,
  team text,
  grade text,
  desk text);

-- Create rate_history
create table if not exists raw_vault.rate_history (
  grade text,
  hourly_rate decimal(8,2),
  valid_from timestamp_ntz(6),
  valid_to timestamp_ntz(6));

-- Create the views of rate_history
create or replace view raw_vault.rate_history_current as
select grade, hourly_rate, valid_from, valid_to
from raw_vault.rate_history
where valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6));

-- Create vw_read_rate_history
create table if not exists raw_vault.vw_read_rate_history (
  row_key text,
  load_ts timestamp_ntz(6),
  order_value timestamp_ntz(6),
  is_deleted boolean,
  run_id number(19,0));

-- Create vw_versions_rate_history
create table if not exists raw_vault.vw_versions_rate_history (
  vw_key text,
  vw_load_ts timestamp_ntz(6),
  vw_stored_ts timestamp_ntz(6),
  vw_is_row boolean,
  vw_run number(19,0),
  grade text,
  hourly_rate decimal(8,2));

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

-- Begin the log of staff_history
insert into raw_vault.vw_versions_staff_history (vw_key, vw_load_ts, vw_stored_ts, vw_is_row, vw_run, staff_no, name, team, grade, desk)
with intervals as (
  select k.*, lead(valid_from) over (partition by vw_key order by valid_from) as vw_next
  from (select t.*, t.staff_no as vw_key from raw_vault.staff_history t) k
  where not exists (select 1 from raw_vault.vw_versions_staff_history)
)
select vw_key, valid_from, valid_from, true, 0, staff_no, name, team, grade, desk from intervals
union all
select vw_key, valid_to, valid_to, false, 0, staff_no, name, team, grade, desk from intervals
where not (valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6))) and valid_to is distinct from vw_next;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'staff_history', 'logged_since', case when exists (select 1 from raw_vault.vw_versions_staff_history where vw_run = 0) then '0' else '0' end, 1;

-- Begin the log of rate_history
insert into raw_vault.vw_versions_rate_history (vw_key, vw_load_ts, vw_stored_ts, vw_is_row, vw_run, grade, hourly_rate)
with intervals as (
  select k.*, lead(valid_from) over (partition by vw_key order by valid_from) as vw_next
  from (select t.*, t.grade as vw_key from raw_vault.rate_history t) k
  where not exists (select 1 from raw_vault.vw_versions_rate_history)
)
select vw_key, valid_from, valid_from, true, 0, grade, hourly_rate from intervals
union all
select vw_key, valid_to, valid_to, false, 0, grade, hourly_rate from intervals
where not (valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6))) and valid_to is distinct from vw_next;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'rate_history', 'logged_since', case when exists (select 1 from raw_vault.vw_versions_rate_history where vw_run = 0) then '0' else '0' end, 1;

-- Note the new tables and the personal columns
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'staff_history', 'set_up', 'clusterBy []', 1
union all
select 'rate_history', 'set_up', 'clusterBy []', 1;

-- Create the staging table for staff
create transient table if not exists raw_vault.vw_stg_copy_staff (
  staff_no text,
  name text,
  team text,
  grade text,
  desk text,
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text,
  vw_delivery text);

-- Read staff
create transient table raw_vault.vw_stg_rows_staff as
with
-- The rows of staff, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    vw_delivery,
    staff_no,
    name,
    team,
    grade,
    desk
  from raw_vault.vw_stg_copy_staff
)
select
  r.*
from delivered r;

-- See that the files of staff are those that were looked at
;

-- Create the staging table for rates
create transient table if not exists raw_vault.vw_stg_copy_rates (
  grade text,
  hourly_rate decimal(8,2),
  changed_at timestamp_ntz(6),
  vw_fault text,
  vw_place text);

-- Read rates
create transient table raw_vault.vw_stg_rows_rates as
with
-- The rows of rates, typed
delivered as (
  select vw_fault, vw_place, grade, hourly_rate, changed_at
  from raw_vault.vw_stg_copy_rates
)
select
  r.*
from delivered r;

-- See that the files of rates are those that were looked at
;

-- Find the changes for staff_history
create transient table raw_vault.vw_stg_verdicts_staff_history as
with
-- The rows that reach staff_history
delivered as (
  select s.staff_no as vw_key, vw_load_ts, false as vw_gone, vw_record_source, vw_deleted,
    staff_no, name, team, grade, desk
  from (
    select *, cast('staff' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_staff
  ) s
  where s.vw_fault is null
    and s.staff_no is not null
),
-- Of a key's rows at one moment the highest counts, and a deleted one counts as missing
counting as (
  select * from delivered where not vw_deleted
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) as vw_copy,
    case
      when name is distinct from first_value(name) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'name'
      when team is distinct from first_value(team) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'team'
      when grade is distinct from first_value(grade) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'grade'
      when desk is distinct from first_value(desk) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'desk'
    end as vw_differing
  from counting r
),
-- One of them stands for all. If any two differ, all are in conflict
vetted as (
  select c.*,
    case when vw_conflict is not null then 'conflict' end as vw_problem,
    nullif(vw_conflict, '') as vw_column
  from (select c.*, max(vw_differing) over (partition by vw_key, vw_load_ts) as vw_conflict from copies c) c
  where vw_copy = 1
),
-- Rows that can't be loaded
bad_rows as (
  select s.staff_no as vw_key,
    case when vw_load_ts <= dateadd(microsecond, 86400000000, cast('2025-01-01 00:00:00' as timestamp_ntz(6))) then vw_load_ts end as vw_load_ts
  from (
    select *, cast('staff' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_staff
  ) s
  where not (s.vw_fault is null
    and s.staff_no is not null) and (s.vw_fault is not null or not s.vw_deleted)
),
-- The versions that it holds
intervals as (
  select k.*, lead(valid_from) over (partition by vw_key order by valid_from) as vw_next
  from (select t.*, t.staff_no as vw_key from raw_vault.staff_history t) k
),
-- The same as events: a version that ends with no successor is followed by a deletion
stored as (
  select vw_key, valid_from as vw_load_ts, false as vw_gone, cast(null as text) as vw_record_source,
    staff_no, name, team, grade, desk, valid_from as vw_written
  from intervals i
  union all
  select vw_key, valid_to as vw_load_ts, true as vw_gone, cast(null as text) as vw_record_source,
    staff_no, name, team, grade, desk, valid_from
  from intervals i
  where not (valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6))) and valid_to is distinct from vw_next
),
-- Each key's latest version
latest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts desc) as vw_rank from stored r) r
  where vw_rank = 1
),
-- The load date up to which every key has been read
newest as (
  select cast((select fact_value from raw_vault.vw_facts
   where table_name = 'staff_history' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)) as vw_load_ts
),
-- The latest load date at which a key came without a new version
marked as (
  select vw_key, vw_load_ts from latest where false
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
-- Each key and load date that was delivered, whether it loads or not
sightings as (
  select vw_key, vw_load_ts from vetted
  union
  select vw_key, vw_load_ts from bad_rows
),
-- The full deliveries. One from the past deletes nothing
full_deliveries as (
  select vw_load_ts, vw_counts,
    min(case when vw_counts then vw_load_ts end)
      over (order by vw_load_ts desc rows between unbounded preceding and 1 preceding) as vw_next
  from (
    select vw_load_ts, coalesce(vw_load_ts >= (select vw_load_ts from newest), true) as vw_counts
    from (
      select vw_load_ts, cast(sum(vw_rows) as bigint) as vw_rows
      from (
        select vw_load_ts, count(*) as vw_rows
        from (
          select *, cast('staff' as text) as vw_record_source, false as vw_deleted
          from raw_vault.vw_stg_rows_staff
        ) s
        group by vw_load_ts
        union all
        select delivered_at, 0 from (values
        (cast('2024-01-01 00:00:00' as timestamp_ntz(6))),
          (cast('2024-02-01 00:00:00' as timestamp_ntz(6))),
          (cast('2024-03-01 00:00:00' as timestamp_ntz(6)))) as files (delivered_at)
      ) as counted
      where vw_load_ts <= cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      group by vw_load_ts
    ) delivered_dates
  ) p
),
-- Keys that a full delivery lacks, although they were live or in the one before
lacking as (
  select e.vw_key, e.vw_load_ts
  from (
    select l.vw_key, p.vw_load_ts from latest l cross join full_deliveries p where not l.vw_gone and p.vw_counts
    union all
    select s.vw_key, p.vw_next from sightings s join full_deliveries p on p.vw_load_ts = s.vw_load_ts
    where p.vw_next is not null
  ) e
  left join latest l on l.vw_key = e.vw_key
  where not exists (select 1 from sightings s where s.vw_key = e.vw_key and s.vw_load_ts = e.vw_load_ts)
    and coalesce(e.vw_load_ts > l.vw_load_ts, true)
),
-- Keys that are gone although no row says so
absences as (
  select vw_key, vw_load_ts, max(vw_lacking) as vw_lacking
  from (
    select vw_key, vw_load_ts, 1 as vw_lacking from lacking
  ) a
  where not exists (select 1 from bad_rows m where m.vw_key = a.vw_key and m.vw_load_ts is null)
  group by vw_key, vw_load_ts
),
-- Each key's latest version, and all that follows it
events as (
  select vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk, false as vw_is_new, false as vw_absent, 0 as vw_lacking
  from latest
  union all
  select vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk, true, false, 0
  from placed
  where not vw_past
  union all
  select vw_key, vw_load_ts, true as vw_gone, 'staff' as vw_record_source,
    cast(null as text) as staff_no, cast(null as text) as name, cast(null as text) as team,
    cast(null as text) as grade, cast(null as text) as desk, true, true, vw_lacking
  from absences
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when count(case when not vw_absent or not vw_is_new then 1 end)
        over (partition by vw_key order by vw_is_new, vw_load_ts rows between unbounded preceding and 1 preceding) = 0 then not vw_absent
      when vw_gone is distinct from lag(vw_gone) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when vw_gone then false
      when team is distinct from lag(team) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when grade is distinct from lag(grade) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      else false
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk,
    vw_is_new,
    row_number() over (partition by vw_key order by vw_is_new, vw_load_ts) as vw_number,
    vw_lacking,
    case when vw_gone then 0 else 1 end - case when not lag(vw_gone) over (partition by vw_key order by vw_is_new, vw_load_ts) then 1 else 0 end as vw_gain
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
  select vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk, 0 as vw_is_row, vw_written
  from stored where vw_key in (select vw_key from placed where vw_past)
  union all
  select vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk, 1, null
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
  select vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk, nullif(vw_differing, '') as vw_column
  from (
    select s.*,
      case
        when vw_gone is distinct from first_value(vw_gone) over (partition by vw_key, vw_span order by vw_is_row) then ''
        when team is distinct from first_value(team) over (partition by vw_key, vw_span order by vw_is_row) then 'team'
        when grade is distinct from first_value(grade) over (partition by vw_key, vw_span order by vw_is_row) then 'grade'
      end as vw_differing
    from spans s
  ) held_against
  where vw_is_row = 1 and case when vw_span = 0 then true else vw_differing is not null end
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk, vw_stored_ts, vw_lacking, vw_gain
from dated where vw_is_new
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk, cast(null as timestamp_ntz(6)), 0, 0
from vetted where vw_problem is not null
union all
select case when (false
  or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'staff_history' and x.row_key = late.vw_key and x.row_place = to_char(late.vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'))) then 'excused' else 'late' end, vw_column,
  vw_key, vw_load_ts, vw_gone, vw_record_source, staff_no, name, team, grade, desk, cast(null as timestamp_ntz(6)), 0, 0
from late;

-- Find the changes for rate_history
create transient table raw_vault.vw_stg_verdicts_rate_history as
with
-- The rows that reach rate_history
delivered as (
  select s.grade as vw_key, vw_load_ts, false as vw_gone, vw_record_source, vw_deleted,
    cast(s.changed_at as timestamp_ntz(6)) as vw_order,
    grade, hourly_rate
  from (
    select *, cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as vw_load_ts,
      cast('rates' as text) as vw_record_source,
      false as vw_deleted,
      cast('data/rates.json' as text) as vw_delivery
    from raw_vault.vw_stg_rows_rates
  ) s
  where s.vw_fault is null
    and s.grade is not null
    and coalesce(cast(s.changed_at as timestamp_ntz(6)) < cast('9999-12-31 23:59:59' as timestamp_ntz(6)), false)
),
-- Of a key's rows at one moment the highest counts, and a deleted one counts as missing
counting as (
  select * from delivered where not vw_deleted
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts, vw_order order by vw_record_source nulls first) as vw_copy,
    case
      when hourly_rate is distinct from first_value(hourly_rate) over (partition by vw_key, vw_load_ts, vw_order order by vw_record_source nulls first) then 'hourly_rate'
    end as vw_differing
  from counting r
),
-- One of them stands for all. If any two differ, all are in conflict
vetted as (
  select c.*,
    case when vw_conflict is not null then 'conflict' end as vw_problem,
    nullif(vw_conflict, '') as vw_column
  from (select c.*, max(vw_differing) over (partition by vw_key, vw_load_ts, vw_order) as vw_conflict from copies c) c
  where vw_copy = 1
),
-- The versions that it holds
intervals as (
  select k.*, lead(valid_from) over (partition by vw_key order by valid_from) as vw_next
  from (select t.*, t.grade as vw_key from raw_vault.rate_history t) k
  where vw_key in (select vw_key from delivered)
),
-- The same as events: a version that ends with no successor is followed by a deletion
stored as (
  select vw_key, valid_from as vw_load_ts,
    case when not false then coalesce(m.vw_order, valid_from) end as vw_order,
    false as vw_gone, cast(null as text) as vw_record_source, grade, hourly_rate, valid_from as vw_written
  from intervals i
  left join (
    select row_key as vw_row_key, load_ts as vw_from, min(order_value) as vw_order
    from raw_vault.vw_read_rate_history
    group by row_key, load_ts
  ) m on m.vw_row_key = i.vw_key and m.vw_from = i.valid_from
  union all
  select vw_key, valid_to as vw_load_ts, cast(null as timestamp_ntz(6)) as vw_order, true as vw_gone,
    cast(null as text) as vw_record_source, grade, hourly_rate, valid_from
  from intervals i
  where not (valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6))) and valid_to is distinct from vw_next
),
-- Each key's latest version
latest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts desc) as vw_rank from stored r) r
  where vw_rank = 1
),
-- The highest order value read for each key, stored or not
highest as (
  select vw_key, max(vw_order) as vw_order
  from (
    select vw_key, vw_order, vw_gone as vw_gone from stored
    union all
    select m.* from (select row_key as vw_key, order_value as vw_order, is_deleted as vw_gone from raw_vault.vw_read_rate_history) m
  ) seen
  group by vw_key
),
-- A row is in the past if its key has been read further, in this run or an earlier one
placed as (
  select
    v.*,
    coalesce((v.vw_order <= h.vw_order
      or v.vw_order <= max(v.vw_order) over (partition by v.vw_key order by v.vw_load_ts, v.vw_order rows between unbounded preceding and 1 preceding)), false) as vw_past
  from vetted v
  left join highest h on h.vw_key = v.vw_key
  where v.vw_problem is null
),
-- Each key's latest version, and all that follows it
events as (
  select vw_key, vw_load_ts, vw_order, vw_gone, vw_record_source, grade, hourly_rate, false as vw_is_new
  from latest
  union all
  select vw_key, vw_load_ts, vw_order, vw_gone, vw_record_source, grade, hourly_rate, true
  from placed
  where not vw_past
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when lag(vw_key) over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) is null then true
      when vw_gone is distinct from lag(vw_gone) over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) then true
      when vw_gone then false
      else true
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_order, vw_gone, vw_record_source, grade, hourly_rate,
    vw_is_new,
    row_number() over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) as vw_number,
    case when not vw_is_new or vw_gone or lag(vw_gone) over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) then vw_load_ts else vw_order end as vw_opens
  from compared
  where vw_counts
),
-- A version that isn't after the one before it is stored a microsecond after it
dated as (
  select v.*,
    dateadd(microsecond, vw_number, max(dateadd(microsecond, -vw_number, vw_opens))
      over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last rows between unbounded preceding and current row)) as vw_stored_ts
  from versions v
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_order, vw_gone, vw_record_source, grade, hourly_rate, vw_stored_ts
from dated where vw_is_new
union all
select 'repeat', null,
  vw_key, vw_load_ts, vw_order, vw_gone, vw_record_source, grade, hourly_rate, cast(null as timestamp_ntz(6))
from compared where not vw_counts and vw_order is not null
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_order, vw_gone, vw_record_source, grade, hourly_rate, cast(null as timestamp_ntz(6))
from vetted where vw_problem is not null;

-- See that staff has rows
select vw_load_ts as load_date
from (
  select vw_load_ts, cast(sum(vw_rows) as bigint) as vw_rows
  from (
    select vw_load_ts, count(*) as vw_rows
    from (
      select *, cast('staff' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_staff
    ) s
    group by vw_load_ts
    union all
    select delivered_at, 0 from (values
    (cast('2024-01-01 00:00:00' as timestamp_ntz(6))),
      (cast('2024-02-01 00:00:00' as timestamp_ntz(6))),
      (cast('2024-03-01 00:00:00' as timestamp_ntz(6)))) as files (delivered_at)
  ) as counted
  where vw_load_ts <= cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
  group by vw_load_ts
) delivery_dates
where vw_rows = 0;

-- Check staff: unreadable
select s.vw_place as place, coalesce(s.staff_no, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('staff' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_staff
) s
where s.vw_fault is not null
order by 2, 1;

-- Check rates: unreadable
select s.vw_place as place, coalesce(s.grade, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as vw_load_ts,
    cast('rates' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/rates.json' as text) as vw_delivery
  from raw_vault.vw_stg_rows_rates
) s
where s.vw_fault is not null
order by 2, 1;

-- Check staff for staff_history: empty key
select s.vw_place as place, coalesce(s.staff_no, 'NULL') as "key"
from (
  select *, cast('staff' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_staff
) s
where s.vw_fault is null and not s.vw_deleted
  and not (s.staff_no is not null)
order by 2, 1;

-- Check staff for staff_history: conflict
select s.vw_place as place,
  coalesce(s.staff_no, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'name, team, grade, desk') as "column",
  case v.vw_column
    when 'name' then coalesce(s.name, 'NULL')
    when 'team' then coalesce(s.team, 'NULL')
    when 'grade' then coalesce(s.grade, 'NULL')
    when 'desk' then coalesce(s.desk, 'NULL')
    else coalesce(s.name, 'NULL') || ', ' || coalesce(s.team, 'NULL') || ', ' || coalesce(s.grade, 'NULL') || ', ' || coalesce(s.desk, 'NULL')
  end as "value"
from (
  select *, cast('staff' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_staff
) s
join raw_vault.vw_stg_verdicts_staff_history v on v.vw_verdict = 'conflict'
  and v.vw_key = s.staff_no
    and v.vw_load_ts = s.vw_load_ts
    and not s.vw_deleted
    and s.vw_fault is null
    and s.staff_no is not null
order by 2, 1;

-- Check staff for staff_history: late
select s.vw_place as place,
  coalesce(s.staff_no, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'name, team, grade, desk') as "column",
  case v.vw_column
    when 'name' then coalesce(s.name, 'NULL')
    when 'team' then coalesce(s.team, 'NULL')
    when 'grade' then coalesce(s.grade, 'NULL')
    when 'desk' then coalesce(s.desk, 'NULL')
    else coalesce(s.name, 'NULL') || ', ' || coalesce(s.team, 'NULL') || ', ' || coalesce(s.grade, 'NULL') || ', ' || coalesce(s.desk, 'NULL')
  end as "value"
from (
  select *, cast('staff' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_staff
) s
join raw_vault.vw_stg_verdicts_staff_history v on v.vw_verdict = 'late'
  and v.vw_key = s.staff_no
    and v.vw_load_ts = s.vw_load_ts
    and not s.vw_deleted
    and s.vw_fault is null
    and s.staff_no is not null
order by 2, 1;

-- Count the deletions from staff_history
with
-- The versions that it holds
intervals as (
  select k.*, lead(valid_from) over (partition by vw_key order by valid_from) as vw_next
  from (select t.*, t.staff_no as vw_key from raw_vault.staff_history t) k
),
-- The same as events: a version that ends with no successor is followed by a deletion
stored as (
  select vw_key, valid_from as vw_load_ts, false as vw_gone, cast(null as text) as vw_record_source,
    staff_no, name, team, grade, desk, valid_from as vw_written
  from intervals i
  union all
  select vw_key, valid_to as vw_load_ts, true as vw_gone, cast(null as text) as vw_record_source,
    staff_no, name, team, grade, desk, valid_from
  from intervals i
  where not (valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6))) and valid_to is distinct from vw_next
),
-- Each key's latest version
latest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts desc) as vw_rank from stored r) r
  where vw_rank = 1
),
-- What each load date does to the number of live keys
dates as (
  select vw_load_ts, sum(vw_lacking) as lacking, sum(vw_gain) as vw_gain
  from raw_vault.vw_stg_verdicts_staff_history
  where vw_verdict = 'version'
  group by vw_load_ts
)
select vw_load_ts as load_date, lacking, live
from (
  select d.*, l.vw_live + sum(vw_gain) over (order by vw_load_ts) - vw_gain as live
  from dates d
  cross join (select count(*) as vw_live from latest where not vw_gone) l
) counted
where lacking > 100 and lacking > live * 0.5;

-- Look for full deliveries from the past of staff_history
with
-- The versions that it holds
intervals as (
  select k.*, lead(valid_from) over (partition by vw_key order by valid_from) as vw_next
  from (select t.*, t.staff_no as vw_key from raw_vault.staff_history t) k
),
-- The same as events: a version that ends with no successor is followed by a deletion
stored as (
  select vw_key, valid_from as vw_load_ts, false as vw_gone, cast(null as text) as vw_record_source,
    staff_no, name, team, grade, desk, valid_from as vw_written
  from intervals i
  union all
  select vw_key, valid_to as vw_load_ts, true as vw_gone, cast(null as text) as vw_record_source,
    staff_no, name, team, grade, desk, valid_from
  from intervals i
  where not (valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6))) and valid_to is distinct from vw_next
),
-- The new full deliveries from before the newest that was loaded
past as (
  select vw_load_ts from (
  select vw_load_ts, cast(sum(vw_rows) as bigint) as vw_rows
  from (
    select vw_load_ts, count(*) as vw_rows
    from (
      select *, cast('staff' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_staff
    ) s
    group by vw_load_ts
    union all
    select delivered_at, 0 from (values
    (cast('2024-01-01 00:00:00' as timestamp_ntz(6))),
      (cast('2024-02-01 00:00:00' as timestamp_ntz(6))),
      (cast('2024-03-01 00:00:00' as timestamp_ntz(6)))) as files (delivered_at)
  ) as counted
  where vw_load_ts <= cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
  group by vw_load_ts
  ) p where vw_load_ts < cast((select fact_value from raw_vault.vw_facts
   where table_name = 'staff_history' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6))
    and not (false
    or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'staff_history' and x.row_key = '' and x.row_place = to_char(p.vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6')))
)
select vw_load_ts as load_date, count(*) as changes
from (
select vw_load_ts from raw_vault.vw_stg_verdicts_staff_history
where vw_verdict in ('version', 'late') and vw_load_ts in (select vw_load_ts from past)
union all
select p.vw_load_ts
from (
  select vw_key, vw_gone, vw_load_ts, lead(vw_load_ts) over (partition by vw_key order by vw_load_ts) as vw_until
  from stored where exists (select 1 from past)
) v
join past p on v.vw_load_ts <= p.vw_load_ts and coalesce(p.vw_load_ts < v.vw_until, true)
where not v.vw_gone
  and not exists (select 1 from (
    select *, cast('staff' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_staff
  ) s where s.staff_no = v.vw_key and s.vw_load_ts = p.vw_load_ts)
) c
group by vw_load_ts;

-- Check rates for rate_history: empty key
select s.vw_place as place, coalesce(s.grade, 'NULL') as "key"
from (
  select *, cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as vw_load_ts,
    cast('rates' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/rates.json' as text) as vw_delivery
  from raw_vault.vw_stg_rows_rates
) s
where s.vw_fault is null and not s.vw_deleted
  and not (s.grade is not null)
order by 2, 1;

-- Check rates for rate_history: empty updatedAt
select s.vw_place as place, coalesce(s.grade, 'NULL') as "key"
from (
  select *, cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as vw_load_ts,
    cast('rates' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/rates.json' as text) as vw_delivery
  from raw_vault.vw_stg_rows_rates
) s
where s.vw_fault is null
  and s.grade is not null and not s.vw_deleted
  and not (coalesce(cast(s.changed_at as timestamp_ntz(6)) < cast('9999-12-31 23:59:59' as timestamp_ntz(6)), false))
order by 2, 1;

-- Check rates for rate_history: conflict
select s.vw_place as place,
  coalesce(s.grade, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'hourly_rate') as "column",
  case v.vw_column
    when 'hourly_rate' then coalesce(rtrim(rtrim(cast(s.hourly_rate as text), '0'), '.'), 'NULL')
    else coalesce(rtrim(rtrim(cast(s.hourly_rate as text), '0'), '.'), 'NULL')
  end as "value"
from (
  select *, cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as vw_load_ts,
    cast('rates' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/rates.json' as text) as vw_delivery
  from raw_vault.vw_stg_rows_rates
) s
join raw_vault.vw_stg_verdicts_rate_history v on v.vw_verdict = 'conflict'
  and v.vw_key = s.grade
    and v.vw_load_ts = s.vw_load_ts
    and not s.vw_deleted
    and v.vw_order = cast(s.changed_at as timestamp_ntz(6))
    and s.vw_fault is null
    and s.grade is not null
    and coalesce(cast(s.changed_at as timestamp_ntz(6)) < cast('9999-12-31 23:59:59' as timestamp_ntz(6)), false)
order by 2, 1;

-- Record that rows will change
update raw_vault.vw_runs
set began_loading = true
where run_id = 1;

-- Load staff_history
-- An open version ends where the key's next one begins
update raw_vault.staff_history as t
set valid_to = n.vw_stored_ts
from (
  select vw_key, min(vw_stored_ts) as vw_stored_ts from raw_vault.vw_stg_verdicts_staff_history where vw_verdict = 'version' group by vw_key
) n
where n.vw_key = t.staff_no and valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6));
insert into raw_vault.staff_history (staff_no, name, team, grade, desk, valid_from, valid_to)
select staff_no, name, team, grade, desk, vw_stored_ts, coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6)))
from (
  select v.*, lead(vw_stored_ts) over (partition by vw_key order by vw_stored_ts) as vw_next
  from raw_vault.vw_stg_verdicts_staff_history v
  where vw_verdict = 'version'
) versions
where not vw_gone;
insert into raw_vault.vw_versions_staff_history (vw_key, vw_load_ts, vw_stored_ts, vw_is_row, vw_run, staff_no, name, team, grade, desk)
select vw_key, vw_load_ts, vw_stored_ts, not vw_gone, 1, staff_no, name, team, grade, desk
from raw_vault.vw_stg_verdicts_staff_history
where vw_verdict = 'version';
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'staff_history', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select vw_load_ts, cast(sum(vw_rows) as bigint) as vw_rows
    from (
      select vw_load_ts, count(*) as vw_rows
      from (
        select *, cast('staff' as text) as vw_record_source, false as vw_deleted
        from raw_vault.vw_stg_rows_staff
      ) s
      group by vw_load_ts
      union all
      select delivered_at, 0 from (values
      (cast('2024-01-01 00:00:00' as timestamp_ntz(6))),
        (cast('2024-02-01 00:00:00' as timestamp_ntz(6))),
        (cast('2024-03-01 00:00:00' as timestamp_ntz(6)))) as files (delivered_at)
    ) as counted
    where vw_load_ts <= cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
    group by vw_load_ts
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'staff_history' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'staff_history', 'deliveries_of_staff', cast(1 as text), 1
union all
select 'staff_history', 'reading_of_staff', '8114136c186156d958e8f200732a8a93f3fe90d20480d91ebd18114f98b1622f', 1
union all
        -- The definition that these rows were loaded under
select 'staff_history', fact, fact_value, 1
from (values
  ('kind', 'check snapshot'),
  ('key', 'staff_no'),
  ('columns', 'valid_from, valid_to'),
  ('open_end', '9999-12-31 23:59:59'),
  ('old_spellings', '[]'),
  ('first_name', 'staff_history'),
  ('compared_columns', 'team, grade')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.staff_history);

-- Load rate_history
-- An open version ends where the key's next one begins
update raw_vault.rate_history as t
set valid_to = n.vw_stored_ts
from (
  select vw_key, min(vw_stored_ts) as vw_stored_ts from raw_vault.vw_stg_verdicts_rate_history where vw_verdict = 'version' group by vw_key
) n
where n.vw_key = t.grade and valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6));
insert into raw_vault.rate_history (grade, hourly_rate, valid_from, valid_to)
select grade, hourly_rate, vw_stored_ts, coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6)))
from (
  select v.*, lead(vw_stored_ts) over (partition by vw_key order by vw_stored_ts) as vw_next
  from raw_vault.vw_stg_verdicts_rate_history v
  where vw_verdict = 'version'
) versions
where not vw_gone;
insert into raw_vault.vw_versions_rate_history (vw_key, vw_load_ts, vw_stored_ts, vw_is_row, vw_run, grade, hourly_rate)
select vw_key, vw_load_ts, vw_stored_ts, not vw_gone, 1, grade, hourly_rate
from raw_vault.vw_stg_verdicts_rate_history
where vw_verdict = 'version';
-- How far each key has been read
insert into raw_vault.vw_read_rate_history (row_key, load_ts, order_value, is_deleted, run_id)
select vw_key, max(vw_load_ts), max(vw_order), vw_gone, 1
from raw_vault.vw_stg_verdicts_rate_history
where vw_verdict = 'repeat'
group by vw_key, vw_gone
union all
select vw_key, vw_stored_ts, vw_order, false, 1
from raw_vault.vw_stg_verdicts_rate_history
where vw_verdict = 'version' and vw_order is not null;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'rate_history', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select s.grade as vw_key, vw_load_ts
    from (
      select *, cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as vw_load_ts,
        cast('rates' as text) as vw_record_source,
        false as vw_deleted,
        cast('data/rates.json' as text) as vw_delivery
      from raw_vault.vw_stg_rows_rates
    ) s
    where s.vw_fault is null
      and s.grade is not null
      and coalesce(cast(s.changed_at as timestamp_ntz(6)) < cast('9999-12-31 23:59:59' as timestamp_ntz(6)), false) and not s.vw_deleted
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'rate_history' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'rate_history', 'deliveries_of_rates', cast(1 as text), 1
union all
select 'rate_history', 'reading_of_rates', 'bbd19d36a9e9fa881fbaff39f8ef6a8f01c5b92505485a59cda42ee6d92dc243', 1
union all
        -- The definition that these rows were loaded under
select 'rate_history', fact, fact_value, 1
from (values
  ('kind', 'timestamp snapshot'),
  ('key', 'grade'),
  ('columns', 'valid_from, valid_to'),
  ('updated_at', 'changed_at'),
  ('open_end', '9999-12-31 23:59:59'),
  ('old_spellings', '[]'),
  ('first_name', 'rate_history'),
  ('compared_columns', 'hourly_rate')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.rate_history);

-- Record the deliveries of staff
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
select run_id, delivery_no, 'snapshots.hdv', 'staff', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('staff' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_staff
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/staff_2024-01-01.csv', '151:270820689', cast('2024-01-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/staff_2024-02-01.csv', '124:3962732612', cast('2024-02-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/staff_2024-03-01.csv', '181:2517184611', cast('2024-03-01 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
      where d.model = 'snapshots.hdv' and d.source = 'staff' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the deliveries of rates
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
select run_id, delivery_no, 'snapshots.hdv', 'rates', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as vw_load_ts,
        cast('rates' as text) as vw_record_source,
        false as vw_deleted,
        cast('data/rates.json' as text) as vw_delivery
      from raw_vault.vw_stg_rows_rates
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/rates.json', '344:1241486014', cast('2025-01-01 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
) d;

-- Record the model's version
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'snapshots.hdv', 'model_version', '864a3d5e9e7ad5aa9c0fc6a0ee6aebab8229f59962a8d2e9da0cd022fa60321c', 1;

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
drop table if exists raw_vault.vw_stg_copy_staff;
drop table if exists raw_vault.vw_stg_rows_staff;
drop table if exists raw_vault.vw_stg_copy_rates;
drop table if exists raw_vault.vw_stg_rows_rates;
drop table if exists raw_vault.vw_stg_verdicts_staff_history;
drop table if exists raw_vault.vw_stg_verdicts_rate_history;
