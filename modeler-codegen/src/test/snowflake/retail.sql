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
  ('hub_customer', 'retail: retail.hdv'),
  ('hub_order', 'retail: retail.hdv'),
  ('hub_product', 'retail: retail.hdv'),
  ('lnk_order', 'retail: retail.hdv'),
  ('lnk_order_line', 'retail: retail.hdv'),
  ('sal_customer', 'retail: retail.hdv'),
  ('sat_customer_oracle', 'retail: retail.hdv'),
  ('sat_customer_oracle_history', 'retail: retail.hdv'),
  ('sat_customer_oracle_current', 'retail: retail.hdv'),
  ('sat_customer_kafka', 'retail: retail.hdv'),
  ('sat_customer_kafka_history', 'retail: retail.hdv'),
  ('sat_customer_kafka_current', 'retail: retail.hdv'),
  ('sat_customer_shop', 'retail: retail.hdv'),
  ('sat_customer_shop_history', 'retail: retail.hdv'),
  ('sat_customer_shop_current', 'retail: retail.hdv'),
  ('sat_order', 'retail: retail.hdv'),
  ('sat_order_history', 'retail: retail.hdv'),
  ('sat_order_current', 'retail: retail.hdv'),
  ('sat_product', 'retail: retail.hdv'),
  ('sat_product_history', 'retail: retail.hdv'),
  ('sat_product_current', 'retail: retail.hdv'),
  ('vw_read_sat_customer_oracle', 'retail: retail.hdv'),
  ('vw_read_sat_customer_kafka', 'retail: retail.hdv'),
  ('vw_read_sat_customer_shop', 'retail: retail.hdv'),
  ('vw_read_sat_order', 'retail: retail.hdv'),
  ('vw_read_sat_product', 'retail: retail.hdv'),
  ('vw_stg_copy_oracle', 'retail: retail.hdv'),
  ('vw_stg_rows_oracle', 'retail: retail.hdv'),
  ('vw_stg_copy_kafka', 'retail: retail.hdv'),
  ('vw_stg_rows_kafka', 'retail: retail.hdv'),
  ('vw_stg_copy_shop', 'retail: retail.hdv'),
  ('vw_stg_rows_shop', 'retail: retail.hdv'),
  ('vw_stg_copy_matches', 'retail: retail.hdv'),
  ('vw_stg_rows_matches', 'retail: retail.hdv'),
  ('vw_stg_copy_orders', 'retail: retail.hdv'),
  ('vw_stg_rows_orders', 'retail: retail.hdv'),
  ('vw_stg_copy_order_lines', 'retail: retail.hdv'),
  ('vw_stg_rows_order_lines', 'retail: retail.hdv'),
  ('vw_stg_copy_products', 'retail: retail.hdv'),
  ('vw_stg_rows_products', 'retail: retail.hdv'),
  ('vw_stg_verdicts_lnk_order_line', 'retail: retail.hdv'),
  ('vw_stg_busy_sat_customer_oracle', 'retail: retail.hdv'),
  ('vw_stg_verdicts_sat_customer_oracle', 'retail: retail.hdv'),
  ('vw_stg_verdicts_sat_customer_kafka', 'retail: retail.hdv'),
  ('vw_stg_busy_sat_customer_shop', 'retail: retail.hdv'),
  ('vw_stg_verdicts_sat_customer_shop', 'retail: retail.hdv'),
  ('vw_stg_busy_sat_order', 'retail: retail.hdv'),
  ('vw_stg_verdicts_sat_order', 'retail: retail.hdv'),
  ('vw_stg_busy_sat_product', 'retail: retail.hdv'),
  ('vw_stg_verdicts_sat_product', 'retail: retail.hdv')
) as noted (table_name, fact_value);

-- Record the run
insert into raw_vault.vw_runs (run_id, model, run_time, status, is_whole, began_loading, started_at)
select 1, 'retail.hdv', cast('2025-01-01 00:00:00' as timestamp_ntz(6)), 'running', true, false, cast(sysdate() as timestamp_ntz(6));

-- Create hub_customer
create table if not exists raw_vault.hub_customer (
  customer_hk text,
  customer_id text,
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.hub_customer (customer_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.hub_customer where customer_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create hub_order
create table if not exists raw_vault.hub_order (
  order_hk text,
  order_no text,
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.hub_order (order_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.hub_order where order_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create hub_product
create table if not exists raw_vault.hub_product (
  product_hk text,
  sku text,
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.hub_product (product_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.hub_product where product_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create lnk_order
create table if not exists raw_vault.lnk_order (
  order_customer_hk text,
  order_hk text,
  customer_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.lnk_order (order_customer_hk, order_hk, customer_hk, load_ts, record_source, run_id)
select repeat('0', 64),
  repeat('0', 64),
  repeat('0', 64),
  cast('1900-01-01 00:00:00' as timestamp_ntz(6)),
  'SYSTEM',
  0
from (select count(*) as ghosts from raw_vault.lnk_order where order_customer_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create lnk_order_line
create table if not exists raw_vault.lnk_order_line (
  order_line_hk text,
  order_hk text,
  product_hk text,
  line_no text,
  quantity number(19,0),
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.lnk_order_line (order_line_hk, order_hk, product_hk, load_ts, record_source, run_id)
select repeat('0', 64),
  repeat('0', 64),
  repeat('0', 64),
  cast('1900-01-01 00:00:00' as timestamp_ntz(6)),
  'SYSTEM',
  0
from (select count(*) as ghosts from raw_vault.lnk_order_line where order_line_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create sal_customer
create table if not exists raw_vault.sal_customer (
  same_as_hk text,
  master_hk text,
  duplicate_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.sal_customer (same_as_hk, master_hk, duplicate_hk, load_ts, record_source, run_id)
select repeat('0', 64),
  repeat('0', 64),
  repeat('0', 64),
  cast('1900-01-01 00:00:00' as timestamp_ntz(6)),
  'SYSTEM',
  0
from (select count(*) as ghosts from raw_vault.sal_customer where same_as_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create sat_customer_oracle
create table if not exists raw_vault.sat_customer_oracle (
  customer_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  hashdiff text,
  full_name text,
  email_addr text,
  tier text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.sat_customer_oracle (customer_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.sat_customer_oracle where customer_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create the views of sat_customer_oracle
create or replace view raw_vault.sat_customer_oracle_history as
select customer_hk, load_ts, record_source, hashdiff, full_name, email_addr, tier, run_id,
  coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6))) as load_end_ts,
  vw_next is null as is_current
from (
  select s.*, lead(load_ts) over (partition by customer_hk order by load_ts) as vw_next
  from raw_vault.sat_customer_oracle s
  where customer_hk <> repeat('0', 64)
        ) versions;
create or replace view raw_vault.sat_customer_oracle_current as
select customer_hk, load_ts, record_source, hashdiff, full_name, email_addr, tier, run_id
from (
  select s.*, rank() over (partition by customer_hk order by load_ts desc) as vw_age
  from raw_vault.sat_customer_oracle s
  where customer_hk <> repeat('0', 64)
) versions
where vw_age = 1;

-- Create vw_read_sat_customer_oracle
create table if not exists raw_vault.vw_read_sat_customer_oracle (
  row_key text,
  load_ts timestamp_ntz(6),
  is_deleted boolean,
  run_id number(19,0));

-- Create sat_customer_kafka
create table if not exists raw_vault.sat_customer_kafka (
  customer_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  hashdiff text,
  email text,
  tier text,
  event_ts timestamp_ntz(6),
  sequence_no number(19,0),
  run_id number(19,0));
-- The ghost row
insert into raw_vault.sat_customer_kafka (customer_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.sat_customer_kafka where customer_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create the views of sat_customer_kafka
create or replace view raw_vault.sat_customer_kafka_history as
select customer_hk, load_ts, record_source, hashdiff, email, tier, event_ts, sequence_no, run_id,
  coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6))) as load_end_ts,
  vw_next is null as is_current
from (
  select s.*, lead(load_ts) over (partition by customer_hk order by load_ts) as vw_next
  from raw_vault.sat_customer_kafka s
  where customer_hk <> repeat('0', 64)
        ) versions;
create or replace view raw_vault.sat_customer_kafka_current as
select customer_hk, load_ts, record_source, hashdiff, email, tier, event_ts, sequence_no, run_id
from (
  select s.*, rank() over (partition by customer_hk order by load_ts desc) as vw_age
  from raw_vault.sat_customer_kafka s
  where customer_hk <> repeat('0', 64)
) versions
where vw_age = 1;

-- Create vw_read_sat_customer_kafka
create table if not exists raw_vault.vw_read_sat_customer_kafka (
  row_key text,
  load_ts timestamp_ntz(6),
  order_value number(19,0),
  is_deleted boolean,
  run_id number(19,0));

-- Create sat_customer_shop
create table if not exists raw_vault.sat_customer_shop (
  customer_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  hashdiff text,
  email text,
  city text,
  run_id number(19,0));
-- The ghost row
insert into raw_vault.sat_customer_shop (customer_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.sat_customer_shop where customer_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create the views of sat_customer_shop
create or replace view raw_vault.sat_customer_shop_history as
select customer_hk, load_ts, record_source, hashdiff, email, city, run_id,
  coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6))) as load_end_ts,
  vw_next is null as is_current
from (
  select s.*, lead(load_ts) over (partition by customer_hk order by load_ts) as vw_next
  from raw_vault.sat_customer_shop s
  where customer_hk <> repeat('0', 64)
        ) versions;
create or replace view raw_vault.sat_customer_shop_current as
select customer_hk, load_ts, record_source, hashdiff, email, city, run_id
from (
  select s.*, rank() over (partition by customer_hk order by load_ts desc) as vw_age
  from raw_vault.sat_customer_shop s
  where customer_hk <> repeat('0', 64)
) versions
where vw_age = 1;

-- Create vw_read_sat_customer_shop
create table if not exists raw_vault.vw_read_sat_customer_shop (
  row_key text,
  load_ts timestamp_ntz(6),
  is_deleted boolean,
  run_id number(19,0));

-- Create sat_order
create table if not exists raw_vault.sat_order (
  order_customer_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  hashdiff text,
  order_date date,
  status text,
  amount decimal(10,2),
  run_id number(19,0));
-- The ghost row
insert into raw_vault.sat_order (order_customer_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.sat_order where order_customer_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create the views of sat_order
create or replace view raw_vault.sat_order_history as
select order_customer_hk, load_ts, record_source, hashdiff, order_date, status, amount, run_id,
  coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6))) as load_end_ts,
  vw_next is null as is_current
from (
  select s.*, lead(load_ts) over (partition by order_customer_hk order by load_ts) as vw_next
  from raw_vault.sat_order s
  where order_customer_hk <> repeat('0', 64)
        ) versions;
create or replace view raw_vault.sat_order_current as
select order_customer_hk, load_ts, record_source, hashdiff, order_date, status, amount, run_id
from (
  select s.*, rank() over (partition by order_customer_hk order by load_ts desc) as vw_age
  from raw_vault.sat_order s
  where order_customer_hk <> repeat('0', 64)
) versions
where vw_age = 1;

-- Create vw_read_sat_order
create table if not exists raw_vault.vw_read_sat_order (
  row_key text,
  load_ts timestamp_ntz(6),
  is_deleted boolean,
  run_id number(19,0));

-- Create sat_product
create table if not exists raw_vault.sat_product (
  product_hk text,
  load_ts timestamp_ntz(6),
  record_source text,
  hashdiff text,
  product_name text,
  category text,
  list_price decimal(10,2),
  run_id number(19,0));
-- The ghost row
insert into raw_vault.sat_product (product_hk, load_ts, record_source, run_id)
select repeat('0', 64), cast('1900-01-01 00:00:00' as timestamp_ntz(6)), 'SYSTEM', 0
from (select count(*) as ghosts from raw_vault.sat_product where product_hk = repeat('0', 64)) held
where ghosts = 0;

-- Create the views of sat_product
create or replace view raw_vault.sat_product_history as
select product_hk, load_ts, record_source, hashdiff, product_name, category, list_price, run_id,
  coalesce(vw_next, cast('9999-12-31 23:59:59' as timestamp_ntz(6))) as load_end_ts,
  vw_next is null as is_current
from (
  select s.*, lead(load_ts) over (partition by product_hk order by load_ts) as vw_next
  from raw_vault.sat_product s
  where product_hk <> repeat('0', 64)
        ) versions;
create or replace view raw_vault.sat_product_current as
select product_hk, load_ts, record_source, hashdiff, product_name, category, list_price, run_id
from (
  select s.*, rank() over (partition by product_hk order by load_ts desc) as vw_age
  from raw_vault.sat_product s
  where product_hk <> repeat('0', 64)
) versions
where vw_age = 1;

-- Create vw_read_sat_product
create table if not exists raw_vault.vw_read_sat_product (
  row_key text,
  load_ts timestamp_ntz(6),
  is_deleted boolean,
  run_id number(19,0));

-- Create vw_erased
create table if not exists raw_vault.vw_erased (
  run_id number(19,0),
  hub text,
  hash_key text,
  erased_at timestamp_ntz(6),
  reason text,
  lifted_at timestamp_ntz(6));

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
select 'hub_customer', 'set_up', 'clusterBy []', 1
union all
select 'hub_order', 'set_up', 'clusterBy []', 1
union all
select 'hub_product', 'set_up', 'clusterBy []', 1
union all
select 'lnk_order', 'set_up', 'clusterBy []', 1
union all
select 'lnk_order_line', 'set_up', 'clusterBy []', 1
union all
select 'sal_customer', 'set_up', 'clusterBy []', 1
union all
select 'sat_customer_oracle', 'set_up', 'clusterBy []', 1
union all
select 'sat_customer_kafka', 'set_up', 'clusterBy []', 1
union all
select 'sat_customer_shop', 'set_up', 'clusterBy []', 1
union all
select 'sat_order', 'set_up', 'clusterBy []', 1
union all
select 'sat_product', 'set_up', 'clusterBy []', 1
union all
select 'sat_customer_oracle', 'personal', 'full_name:hub_customer:: email_addr:hub_customer::', 1
union all
select 'sat_customer_kafka', 'personal', 'email:hub_customer::', 1
union all
select 'sat_customer_shop', 'personal', 'email:hub_customer::', 1;

-- Create the staging table for oracle
create transient table if not exists raw_vault.vw_stg_copy_oracle (
  customer_id text,
  full_name text,
  email_addr text,
  tier text,
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text,
  vw_delivery text);

-- Read oracle
create transient table raw_vault.vw_stg_rows_oracle as
with
-- The rows of oracle, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    vw_delivery,
    customer_id,
    full_name,
    email_addr,
    tier
  from raw_vault.vw_stg_copy_oracle
)
select
  coalesce(sha2(nullif(trim(case when regexp_instr(customer_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(customer_id)
    else array_to_string(transform(regexp_substr_all(customer_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
      vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_customer_hk,
  r.*
from delivered r;

-- See that the files of oracle are those that were looked at
;

-- Create the staging table for kafka
create transient table if not exists raw_vault.vw_stg_copy_kafka (
  customer_id text,
  email text,
  tier text,
  event_ts timestamp_ntz(6),
  sequence_no number(19,0),
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text,
  vw_delivery text);

-- Read kafka
create transient table raw_vault.vw_stg_rows_kafka as
with
-- The rows of kafka, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    vw_delivery,
    customer_id,
    email,
    tier,
    event_ts,
    sequence_no
  from raw_vault.vw_stg_copy_kafka
)
select
  coalesce(sha2(nullif(trim(case when regexp_instr(customer_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(customer_id)
    else array_to_string(transform(regexp_substr_all(customer_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
      vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_customer_hk,
  r.*
from delivered r;

-- See that the files of kafka are those that were looked at
;

-- Create the staging table for shop
create transient table if not exists raw_vault.vw_stg_copy_shop (
  customer_id text,
  email text,
  city text,
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text,
  vw_delivery text);

-- Read shop
create transient table raw_vault.vw_stg_rows_shop as
with
-- The rows of shop, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    vw_delivery,
    customer_id,
    email,
    city
  from raw_vault.vw_stg_copy_shop
)
select
  coalesce(sha2(nullif(trim(case when regexp_instr(customer_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(customer_id)
    else array_to_string(transform(regexp_substr_all(customer_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
      vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_customer_hk,
  r.*
from delivered r;

-- See that the files of shop are those that were looked at
;

-- Create the staging table for matches
create transient table if not exists raw_vault.vw_stg_copy_matches (
  master_id text,
  duplicate_id text,
  matched_on timestamp_ntz(6),
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text);

-- Read matches
create transient table raw_vault.vw_stg_rows_matches as
with
-- The rows of matches, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date matched_on is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    master_id,
    duplicate_id,
    matched_on
  from raw_vault.vw_stg_copy_matches
),
-- The keys of the hubs, which those of the links are made of
hashed as (
  select
    coalesce(sha2(nullif(trim(case when regexp_instr(master_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(master_id)
      else array_to_string(transform(regexp_substr_all(master_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_customer_hk,
    coalesce(sha2(nullif(trim(case when regexp_instr(duplicate_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(duplicate_id)
      else array_to_string(transform(regexp_substr_all(duplicate_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_customer_hk_2,
    r.*
  from delivered r
)
select
  coalesce(sha2(nullif(upper(vw_key_customer_hk || '||' || vw_key_customer_hk_2), repeat('0', 64) || '||' || repeat('0', 64)), 256), repeat('0', 64)) as vw_key_sal_customer_hk,
  r.*
from hashed r;

-- See that the files of matches are those that were looked at
;

-- Create the staging table for orders
create transient table if not exists raw_vault.vw_stg_copy_orders (
  order_no text,
  customer_id text,
  order_date date,
  status text,
  amount decimal(10,2),
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text,
  vw_delivery text);

-- Read orders
create transient table raw_vault.vw_stg_rows_orders as
with
-- The rows of orders, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    vw_delivery,
    order_no,
    customer_id,
    order_date,
    status,
    amount
  from raw_vault.vw_stg_copy_orders
),
-- The keys of the hubs, which those of the links are made of
hashed as (
  select
    coalesce(sha2(nullif(trim(case when regexp_instr(customer_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(customer_id)
      else array_to_string(transform(regexp_substr_all(customer_id, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_customer_hk,
    coalesce(sha2(nullif(trim(case when regexp_instr(order_no, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(order_no)
      else array_to_string(transform(regexp_substr_all(order_no, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_order_hk,
    r.*
  from delivered r
)
select
  coalesce(sha2(nullif(upper(vw_key_order_hk || '||' || vw_key_customer_hk), repeat('0', 64) || '||' || repeat('0', 64)), 256), repeat('0', 64)) as vw_key_order_hk_2,
  r.*
from hashed r;

-- See that the files of orders are those that were looked at
;

-- Create the staging table for order_lines
create transient table if not exists raw_vault.vw_stg_copy_order_lines (
  order_no text,
  sku text,
  line_no number(19,0),
  quantity number(19,0),
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text,
  vw_delivery text);

-- Read order_lines
create transient table raw_vault.vw_stg_rows_order_lines as
with
-- The rows of order_lines, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    vw_delivery,
    order_no,
    sku,
    line_no,
    quantity
  from raw_vault.vw_stg_copy_order_lines
),
-- The keys of the hubs, which those of the links are made of
hashed as (
  select
    coalesce(sha2(nullif(trim(case when regexp_instr(order_no, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(order_no)
      else array_to_string(transform(regexp_substr_all(order_no, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_order_hk,
    coalesce(sha2(nullif(trim(case when regexp_instr(sku, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(sku)
      else array_to_string(transform(regexp_substr_all(sku, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
        vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_product_hk,
    r.*
  from delivered r
)
select
  coalesce(sha2(nullif(upper(vw_key_order_hk || '||' || vw_key_product_hk), repeat('0', 64) || '||' || repeat('0', 64))
    || '||' || coalesce(cast(line_no as text), '^^'), 256), repeat('0', 64)) as vw_key_order_line_hk,
  r.*
from hashed r;

-- See that the files of order_lines are those that were looked at
;

-- Create the staging table for products
create transient table if not exists raw_vault.vw_stg_copy_products (
  sku text,
  product_name text,
  category text,
  list_price decimal(10,2),
  vw_load_ts timestamp_ntz(6),
  vw_fault text,
  vw_place text);

-- Read products
create transient table raw_vault.vw_stg_rows_products as
with
-- The rows of products, typed
delivered as (
  select
    vw_load_ts,
    coalesce(vw_fault, case when vw_load_ts > cast('2025-01-01 00:00:00' as timestamp_ntz(6)) + interval '1 day'
      then 'the load date in the file''s name is ' || left(to_char(vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 19) || ', more than a day after the run time: correct it, or load it when its day has come' end) as vw_fault,
    vw_place,
    sku,
    product_name,
    category,
    list_price
  from raw_vault.vw_stg_copy_products
)
select
  coalesce(sha2(nullif(trim(case when regexp_instr(sku, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0 then upper(sku)
    else array_to_string(transform(regexp_substr_all(sku, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]|[^ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]+'),
      vw_letters varchar -> iff(regexp_instr(vw_letters, '[ƛɤᲊⱟꟁꟍ-ꟛ𐖗-𐖼𐵰-𐶅𖺻-𖻓]') = 0, upper(vw_letters), vw_letters)), '') end, ' \t\n\r' || chr(160)), ''), 256), repeat('0', 64)) as vw_key_product_hk,
  r.*
from delivered r;

-- See that the files of products are those that were looked at
;

-- Compare the rows for lnk_order_line
create transient table raw_vault.vw_stg_verdicts_lnk_order_line as
with
-- The rows of every feed
delivered as (
  select s.vw_key_order_line_hk as vw_key, vw_key_order_hk as order_hk,
    vw_key_product_hk as product_hk,
    cast(line_no as text) as line_no,
    quantity,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_order_lines
  ) s
  where vw_fault is null and s.vw_key_order_line_hk <> repeat('0', 64)
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts order by vw_precedence, line_no nulls first, vw_record_source nulls first) as vw_copy,
    case
      when quantity is distinct from first_value(quantity) over (partition by vw_key, vw_load_ts order by vw_precedence, line_no nulls first, vw_record_source nulls first) then 'quantity'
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
-- Each row beside the stored one, or else the first that was delivered
judged as (
  select v.*,
    t.order_line_hk is null and row_number() over (partition by v.vw_key order by v.vw_load_ts) = 1 as vw_is_first,
    case when t.order_line_hk is null then
      case
        when v.quantity is distinct from first_value(v.quantity) over (partition by v.vw_key order by v.vw_load_ts) then 'quantity'
      end
    else
      case
        when v.quantity is distinct from t.quantity then 'quantity'
      end
    end as vw_restated
  from vetted v
  left join raw_vault.lnk_order_line t on t.order_line_hk = v.vw_key
  where v.vw_problem is null
)
select case when vw_is_first then 'first' else 'conflict' end as vw_verdict, vw_restated as vw_column,
  vw_key, order_hk, product_hk, line_no, quantity, vw_load_ts, vw_record_source
from judged
where vw_is_first or vw_restated is not null
union all
select vw_problem, vw_column,
  vw_key, order_hk, product_hk, line_no, quantity, vw_load_ts, vw_record_source
from vetted
where vw_problem is not null;

-- Find the keys of sat_customer_oracle that need comparing
create transient table raw_vault.vw_stg_busy_sat_customer_oracle as
with
-- The rows that reach sat_customer_oracle
delivered as (
  select s.vw_key_customer_hk as vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier
  from (
    select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_oracle
  ) s
  where s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
),
-- Whether the delivery is small beside the table
sizes as (
  select 3 * (select count(*) from raw_vault.vw_stg_rows_oracle) < (select count(*) from raw_vault.sat_customer_oracle) as vw_is_small
),
-- The versions that it holds: of the delivered keys if so, and else of all
stored as (
  select s.customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.full_name, s.email_addr, s.tier,
    s.run_id as vw_written
  from raw_vault.sat_customer_oracle s
  where s.customer_hk in (select vw_key_customer_hk from raw_vault.vw_stg_rows_oracle where vw_key_customer_hk <> repeat('0', 64)) and (select vw_is_small from sizes)
  union all
  select s.customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.full_name, s.email_addr, s.tier,
    s.run_id as vw_written
  from raw_vault.sat_customer_oracle s
  where s.customer_hk <> repeat('0', 64) and not (select vw_is_small from sizes)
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
  or d.full_name is distinct from l.full_name
  or d.email_addr is distinct from l.email_addr
  or d.tier is distinct from l.tier)
group by d.vw_key;

-- Find the changes for sat_customer_oracle
create transient table raw_vault.vw_stg_verdicts_sat_customer_oracle as
with
-- The rows that reach sat_customer_oracle
delivered as (
  select s.vw_key_customer_hk as vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier
  from (
    select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_oracle
  ) s
  where s.vw_key_customer_hk in (select vw_key from raw_vault.vw_stg_busy_sat_customer_oracle where vw_is_busy)
    and s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) as vw_copy,
    case
      when full_name is distinct from first_value(full_name) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'full_name'
      when email_addr is distinct from first_value(email_addr) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'email_addr'
      when tier is distinct from first_value(tier) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'tier'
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
  select s.customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.full_name, s.email_addr, s.tier,
    s.run_id as vw_written
  from raw_vault.sat_customer_oracle s
  where s.customer_hk in (select vw_key from raw_vault.vw_stg_busy_sat_customer_oracle where vw_is_busy)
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
   where table_name = 'sat_customer_oracle' and fact = 'read_for_every_key' order by run_id desc limit 1),
  (select fact_value from raw_vault.vw_facts
   where table_name = 'sat_customer_oracle' and fact = 'newest_load_date' order by run_id desc limit 1)) as timestamp_ntz(6)) as vw_load_ts
),
-- The latest load date at which a key came without a new version
marked as (
  select row_key as vw_key, max(load_ts) as vw_load_ts from raw_vault.vw_read_sat_customer_oracle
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
  select vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, false as vw_is_new
  from latest
  union all
  select vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, true
  from placed
  where not vw_past
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when lag(vw_key) over (partition by vw_key order by vw_is_new, vw_load_ts) is null then true
      when full_name is distinct from lag(full_name) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when email_addr is distinct from lag(email_addr) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when tier is distinct from lag(tier) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      else false
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier,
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
  select vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, 0 as vw_is_row, vw_written
  from stored where vw_key in (select vw_key from placed where vw_past)
  union all
  select vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, 1, null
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
  select vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, nullif(vw_differing, '') as vw_column
  from (
    select s.*,
      case
        when full_name is distinct from first_value(full_name) over (partition by vw_key, vw_span order by vw_is_row) then 'full_name'
        when email_addr is distinct from first_value(email_addr) over (partition by vw_key, vw_span order by vw_is_row) then 'email_addr'
        when tier is distinct from first_value(tier) over (partition by vw_key, vw_span order by vw_is_row) then 'tier'
      end as vw_differing
    from spans s
  ) held_against
  where vw_is_row = 1 and case when vw_span = 0 then true else vw_differing is not null end
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, vw_stored_ts
from dated where vw_is_new
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, cast(null as timestamp_ntz(6))
from vetted where vw_problem is not null
union all
select case when (false
  or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'sat_customer_oracle' and x.row_key = late.vw_key and x.row_place = to_char(late.vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'))) then 'excused' else 'late' end, vw_column,
  vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, cast(null as timestamp_ntz(6))
from late;

-- Find the changes for sat_customer_kafka
create transient table raw_vault.vw_stg_verdicts_sat_customer_kafka as
with
-- The rows that reach sat_customer_kafka
delivered as (
  select s.vw_key_customer_hk as vw_key, vw_load_ts, sequence_no as vw_order, vw_record_source,
    email, tier, event_ts
  from (
    select *, cast('KAFKA' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_kafka
  ) s
  where s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts, vw_order order by vw_record_source nulls first) as vw_copy,
    case
      when email is distinct from first_value(email) over (partition by vw_key, vw_load_ts, vw_order order by vw_record_source nulls first) then 'email'
      when tier is distinct from first_value(tier) over (partition by vw_key, vw_load_ts, vw_order order by vw_record_source nulls first) then 'tier'
      when event_ts is distinct from first_value(event_ts) over (partition by vw_key, vw_load_ts, vw_order order by vw_record_source nulls first) then 'event_ts'
    end as vw_differing
  from delivered r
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
stored as (
  select s.customer_hk as vw_key, s.load_ts as vw_load_ts, s.sequence_no as vw_order,
    s.record_source as vw_record_source, s.email, s.tier, s.event_ts,
    s.run_id as vw_written
  from raw_vault.sat_customer_kafka s
  where s.customer_hk in (select vw_key from delivered)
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
    select vw_key, vw_order, false as vw_gone from stored
    union all
    select m.* from (select row_key as vw_key, order_value as vw_order, is_deleted as vw_gone from raw_vault.vw_read_sat_customer_kafka) m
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
  select vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, false as vw_is_new
  from latest
  union all
  select vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, true
  from placed
  where not vw_past
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when lag(vw_key) over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) is null then true
      when email is distinct from lag(email) over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) then true
      when tier is distinct from lag(tier) over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) then true
      when event_ts is distinct from lag(event_ts) over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) then true
      else false
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts,
    vw_is_new,
    row_number() over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last) as vw_number
  from compared
  where vw_counts
),
-- A version that isn't after the one before it is stored a microsecond after it
dated as (
  select v.*,
    dateadd(microsecond, vw_number, max(dateadd(microsecond, -vw_number, vw_load_ts))
      over (partition by vw_key order by vw_is_new, vw_load_ts, vw_order nulls last rows between unbounded preceding and current row)) as vw_stored_ts
  from versions v
),
-- The old and new versions of the keys with rows in the past
history as (
  select vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, vw_written
  from stored where vw_key in (select vw_key from placed where vw_past)
  union all
  select vw_key, vw_stored_ts as vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, null
  from dated where vw_is_new
),
-- Rows in the past, among those versions
points as (
  select vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, 0 as vw_is_row, vw_written, vw_order as vw_place, vw_lapsed
  from (select h.*, false as vw_lapsed from history h) h
  where vw_order is not null
  union all
  select vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, 1, null, vw_order, false
  from placed where vw_past
),
-- Each version with the rows at which it was in force. Span 0 has none
spans as (
  select p.*,
    sum(1 - vw_is_row) over (partition by vw_key order by vw_place nulls first, case when vw_place is null then vw_load_ts end, vw_is_row, vw_load_ts
      rows between unbounded preceding and current row) as vw_span
  from points p
),
-- Rows that contradict that version, in the attributes that it had
late as (
  select vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, nullif(vw_differing, '') as vw_column
  from (
    select s.*,
      case
        when email is distinct from first_value(email) over (partition by vw_key, vw_span order by vw_is_row) then 'email'
        when tier is distinct from first_value(tier) over (partition by vw_key, vw_span order by vw_is_row) then 'tier'
        when event_ts is distinct from first_value(event_ts) over (partition by vw_key, vw_span order by vw_is_row) then 'event_ts'
      end as vw_differing
    from spans s
  ) held_against
  where vw_is_row = 1 and case when vw_span = 0 then true else vw_differing is not null end
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, vw_stored_ts
from dated where vw_is_new
union all
select 'repeat', null,
  vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, cast(null as timestamp_ntz(6))
from compared where not vw_counts and vw_order is not null
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, cast(null as timestamp_ntz(6))
from vetted where vw_problem is not null
union all
select case when (false
  or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'sat_customer_kafka' and x.row_key = late.vw_key and x.row_place = cast(late.vw_order as text))) then 'excused' else 'late' end, vw_column,
  vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, cast(null as timestamp_ntz(6))
from late;

-- Find the keys of sat_customer_shop that need comparing
create transient table raw_vault.vw_stg_busy_sat_customer_shop as
with
-- The rows that reach sat_customer_shop
delivered as (
  select s.vw_key_customer_hk as vw_key, vw_load_ts, vw_record_source, email, city
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_shop
  ) s
  where s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
),
-- Whether the delivery is small beside the table
sizes as (
  select 3 * (select count(*) from raw_vault.vw_stg_rows_shop) < (select count(*) from raw_vault.sat_customer_shop) as vw_is_small
),
-- The versions that it holds: of the delivered keys if so, and else of all
stored as (
  select s.customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.email, s.city,
    s.run_id as vw_written
  from raw_vault.sat_customer_shop s
  where s.customer_hk in (select vw_key_customer_hk from raw_vault.vw_stg_rows_shop where vw_key_customer_hk <> repeat('0', 64)) and (select vw_is_small from sizes)
  union all
  select s.customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.email, s.city,
    s.run_id as vw_written
  from raw_vault.sat_customer_shop s
  where s.customer_hk <> repeat('0', 64) and not (select vw_is_small from sizes)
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
  or d.email is distinct from l.email
  or d.city is distinct from l.city)
group by d.vw_key;

-- Find the changes for sat_customer_shop
create transient table raw_vault.vw_stg_verdicts_sat_customer_shop as
with
-- The rows that reach sat_customer_shop
delivered as (
  select s.vw_key_customer_hk as vw_key, vw_load_ts, vw_record_source, email, city
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_shop
  ) s
  where s.vw_key_customer_hk in (select vw_key from raw_vault.vw_stg_busy_sat_customer_shop where vw_is_busy)
    and s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) as vw_copy,
    case
      when email is distinct from first_value(email) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'email'
      when city is distinct from first_value(city) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'city'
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
  select s.customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.email, s.city,
    s.run_id as vw_written
  from raw_vault.sat_customer_shop s
  where s.customer_hk in (select vw_key from raw_vault.vw_stg_busy_sat_customer_shop where vw_is_busy)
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
   where table_name = 'sat_customer_shop' and fact = 'read_for_every_key' order by run_id desc limit 1),
  (select fact_value from raw_vault.vw_facts
   where table_name = 'sat_customer_shop' and fact = 'newest_load_date' order by run_id desc limit 1)) as timestamp_ntz(6)) as vw_load_ts
),
-- The latest load date at which a key came without a new version
marked as (
  select row_key as vw_key, max(load_ts) as vw_load_ts from raw_vault.vw_read_sat_customer_shop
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
  select vw_key, vw_load_ts, vw_record_source, email, city, false as vw_is_new
  from latest
  union all
  select vw_key, vw_load_ts, vw_record_source, email, city, true
  from placed
  where not vw_past
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when lag(vw_key) over (partition by vw_key order by vw_is_new, vw_load_ts) is null then true
      when email is distinct from lag(email) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when city is distinct from lag(city) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      else false
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_record_source, email, city,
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
  select vw_key, vw_load_ts, vw_record_source, email, city, 0 as vw_is_row, vw_written
  from stored where vw_key in (select vw_key from placed where vw_past)
  union all
  select vw_key, vw_load_ts, vw_record_source, email, city, 1, null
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
  select vw_key, vw_load_ts, vw_record_source, email, city, nullif(vw_differing, '') as vw_column
  from (
    select s.*,
      case
        when email is distinct from first_value(email) over (partition by vw_key, vw_span order by vw_is_row) then 'email'
        when city is distinct from first_value(city) over (partition by vw_key, vw_span order by vw_is_row) then 'city'
      end as vw_differing
    from spans s
  ) held_against
  where vw_is_row = 1 and case when vw_span = 0 then true else vw_differing is not null end
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_record_source, email, city, vw_stored_ts
from dated where vw_is_new
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_record_source, email, city, cast(null as timestamp_ntz(6))
from vetted where vw_problem is not null
union all
select case when (false
  or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'sat_customer_shop' and x.row_key = late.vw_key and x.row_place = to_char(late.vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'))) then 'excused' else 'late' end, vw_column,
  vw_key, vw_load_ts, vw_record_source, email, city, cast(null as timestamp_ntz(6))
from late;

-- Find the keys of sat_order that need comparing
create transient table raw_vault.vw_stg_busy_sat_order as
with
-- The rows that reach sat_order
delivered as (
  select s.vw_key_order_hk_2 as vw_key, vw_load_ts, vw_record_source, order_date, status, amount
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_orders
  ) s
  where s.vw_fault is null
    and s.vw_key_order_hk_2 <> repeat('0', 64)
),
-- Whether the delivery is small beside the table
sizes as (
  select 3 * (select count(*) from raw_vault.vw_stg_rows_orders) < (select count(*) from raw_vault.sat_order) as vw_is_small
),
-- The versions that it holds: of the delivered keys if so, and else of all
stored as (
  select s.order_customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.order_date, s.status, s.amount,
    s.run_id as vw_written
  from raw_vault.sat_order s
  where s.order_customer_hk in (select vw_key_order_hk_2 from raw_vault.vw_stg_rows_orders where vw_key_order_hk_2 <> repeat('0', 64)) and (select vw_is_small from sizes)
  union all
  select s.order_customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.order_date, s.status, s.amount,
    s.run_id as vw_written
  from raw_vault.sat_order s
  where s.order_customer_hk <> repeat('0', 64) and not (select vw_is_small from sizes)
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
  or d.order_date is distinct from l.order_date
  or d.status is distinct from l.status
  or d.amount is distinct from l.amount)
group by d.vw_key;

-- Find the changes for sat_order
create transient table raw_vault.vw_stg_verdicts_sat_order as
with
-- The rows that reach sat_order
delivered as (
  select s.vw_key_order_hk_2 as vw_key, vw_load_ts, vw_record_source, order_date, status, amount
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_orders
  ) s
  where s.vw_key_order_hk_2 in (select vw_key from raw_vault.vw_stg_busy_sat_order where vw_is_busy)
    and s.vw_fault is null
    and s.vw_key_order_hk_2 <> repeat('0', 64)
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) as vw_copy,
    case
      when order_date is distinct from first_value(order_date) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'order_date'
      when status is distinct from first_value(status) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'status'
      when amount is distinct from first_value(amount) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'amount'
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
  select s.order_customer_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.order_date, s.status, s.amount,
    s.run_id as vw_written
  from raw_vault.sat_order s
  where s.order_customer_hk in (select vw_key from raw_vault.vw_stg_busy_sat_order where vw_is_busy)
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
   where table_name = 'sat_order' and fact = 'read_for_every_key' order by run_id desc limit 1),
  (select fact_value from raw_vault.vw_facts
   where table_name = 'sat_order' and fact = 'newest_load_date' order by run_id desc limit 1)) as timestamp_ntz(6)) as vw_load_ts
),
-- The latest load date at which a key came without a new version
marked as (
  select row_key as vw_key, max(load_ts) as vw_load_ts from raw_vault.vw_read_sat_order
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
  select vw_key, vw_load_ts, vw_record_source, order_date, status, amount, false as vw_is_new
  from latest
  union all
  select vw_key, vw_load_ts, vw_record_source, order_date, status, amount, true
  from placed
  where not vw_past
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when lag(vw_key) over (partition by vw_key order by vw_is_new, vw_load_ts) is null then true
      when order_date is distinct from lag(order_date) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when status is distinct from lag(status) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when amount is distinct from lag(amount) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      else false
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_record_source, order_date, status, amount,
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
  select vw_key, vw_load_ts, vw_record_source, order_date, status, amount, 0 as vw_is_row, vw_written
  from stored where vw_key in (select vw_key from placed where vw_past)
  union all
  select vw_key, vw_load_ts, vw_record_source, order_date, status, amount, 1, null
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
  select vw_key, vw_load_ts, vw_record_source, order_date, status, amount, nullif(vw_differing, '') as vw_column
  from (
    select s.*,
      case
        when order_date is distinct from first_value(order_date) over (partition by vw_key, vw_span order by vw_is_row) then 'order_date'
        when status is distinct from first_value(status) over (partition by vw_key, vw_span order by vw_is_row) then 'status'
        when amount is distinct from first_value(amount) over (partition by vw_key, vw_span order by vw_is_row) then 'amount'
      end as vw_differing
    from spans s
  ) held_against
  where vw_is_row = 1 and case when vw_span = 0 then true else vw_differing is not null end
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_record_source, order_date, status, amount, vw_stored_ts
from dated where vw_is_new
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_record_source, order_date, status, amount, cast(null as timestamp_ntz(6))
from vetted where vw_problem is not null
union all
select case when (false
  or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'sat_order' and x.row_key = late.vw_key and x.row_place = to_char(late.vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'))) then 'excused' else 'late' end, vw_column,
  vw_key, vw_load_ts, vw_record_source, order_date, status, amount, cast(null as timestamp_ntz(6))
from late;

-- Find the keys of sat_product that need comparing
create transient table raw_vault.vw_stg_busy_sat_product as
with
-- The rows that reach sat_product
delivered as (
  select s.vw_key_product_hk as vw_key, vw_load_ts, vw_record_source, product_name, category,
    list_price
  from (
    select *, cast('SHOP' as text) as vw_record_source,
      false as vw_deleted,
      cast('data/products_20240101.csv' as text) as vw_delivery
    from raw_vault.vw_stg_rows_products
  ) s
  where s.vw_fault is null
    and s.vw_key_product_hk <> repeat('0', 64)
),
-- Whether the delivery is small beside the table
sizes as (
  select 3 * (select count(*) from raw_vault.vw_stg_rows_products) < (select count(*) from raw_vault.sat_product) as vw_is_small
),
-- The versions that it holds: of the delivered keys if so, and else of all
stored as (
  select s.product_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.product_name, s.category, s.list_price,
    s.run_id as vw_written
  from raw_vault.sat_product s
  where s.product_hk in (select vw_key_product_hk from raw_vault.vw_stg_rows_products where vw_key_product_hk <> repeat('0', 64)) and (select vw_is_small from sizes)
  union all
  select s.product_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.product_name, s.category, s.list_price,
    s.run_id as vw_written
  from raw_vault.sat_product s
  where s.product_hk <> repeat('0', 64) and not (select vw_is_small from sizes)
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
  or d.product_name is distinct from l.product_name
  or d.category is distinct from l.category
  or d.list_price is distinct from l.list_price)
group by d.vw_key;

-- Find the changes for sat_product
create transient table raw_vault.vw_stg_verdicts_sat_product as
with
-- The rows that reach sat_product
delivered as (
  select s.vw_key_product_hk as vw_key, vw_load_ts, vw_record_source, product_name, category,
    list_price
  from (
    select *, cast('SHOP' as text) as vw_record_source,
      false as vw_deleted,
      cast('data/products_20240101.csv' as text) as vw_delivery
    from raw_vault.vw_stg_rows_products
  ) s
  where s.vw_key_product_hk in (select vw_key from raw_vault.vw_stg_busy_sat_product where vw_is_busy)
    and s.vw_fault is null
    and s.vw_key_product_hk <> repeat('0', 64)
),
-- Rows of one key at one moment, each beside the one before
copies as (
  select r.*,
    row_number() over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) as vw_copy,
    case
      when product_name is distinct from first_value(product_name) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'product_name'
      when category is distinct from first_value(category) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'category'
      when list_price is distinct from first_value(list_price) over (partition by vw_key, vw_load_ts order by vw_record_source nulls first) then 'list_price'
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
  select s.product_hk as vw_key, s.load_ts as vw_load_ts, s.record_source as vw_record_source,
    s.product_name, s.category, s.list_price,
    s.run_id as vw_written
  from raw_vault.sat_product s
  where s.product_hk in (select vw_key from raw_vault.vw_stg_busy_sat_product where vw_is_busy)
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
   where table_name = 'sat_product' and fact = 'read_for_every_key' order by run_id desc limit 1),
  (select fact_value from raw_vault.vw_facts
   where table_name = 'sat_product' and fact = 'newest_load_date' order by run_id desc limit 1)) as timestamp_ntz(6)) as vw_load_ts
),
-- The latest load date at which a key came without a new version
marked as (
  select row_key as vw_key, max(load_ts) as vw_load_ts from raw_vault.vw_read_sat_product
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
  select vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, false as vw_is_new
  from latest
  union all
  select vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, true
  from placed
  where not vw_past
),
-- An event counts if it differs from the one before it
compared as (
  select e.*,
    case
      when not vw_is_new then true
      when lag(vw_key) over (partition by vw_key order by vw_is_new, vw_load_ts) is null then true
      when product_name is distinct from lag(product_name) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when category is distinct from lag(category) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      when list_price is distinct from lag(list_price) over (partition by vw_key order by vw_is_new, vw_load_ts) then true
      else false
    end as vw_counts
  from events e
),
-- The events that count, numbered
versions as (
  select
    vw_key, vw_load_ts, vw_record_source, product_name, category, list_price,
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
  select vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, 0 as vw_is_row, vw_written
  from stored where vw_key in (select vw_key from placed where vw_past)
  union all
  select vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, 1, null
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
  select vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, nullif(vw_differing, '') as vw_column
  from (
    select s.*,
      case
        when product_name is distinct from first_value(product_name) over (partition by vw_key, vw_span order by vw_is_row) then 'product_name'
        when category is distinct from first_value(category) over (partition by vw_key, vw_span order by vw_is_row) then 'category'
        when list_price is distinct from first_value(list_price) over (partition by vw_key, vw_span order by vw_is_row) then 'list_price'
      end as vw_differing
    from spans s
  ) held_against
  where vw_is_row = 1 and case when vw_span = 0 then true else vw_differing is not null end
)
select 'version' as vw_verdict, cast(null as text) as vw_column,
  vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, vw_stored_ts
from dated where vw_is_new
union all
select vw_problem, vw_column,
  vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, cast(null as timestamp_ntz(6))
from vetted where vw_problem is not null
union all
select case when (false
  or exists (select 1 from raw_vault.vw_excused x where x.table_name = 'sat_product' and x.row_key = late.vw_key and x.row_place = to_char(late.vw_load_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'))) then 'excused' else 'late' end, vw_column,
  vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, cast(null as timestamp_ntz(6))
from late;

-- Check oracle: unreadable
select s.vw_place as place, coalesce(s.customer_id, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_oracle
) s
where s.vw_fault is not null
order by 2, 1;

-- Check kafka: unreadable
select s.vw_place as place, coalesce(s.customer_id, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('KAFKA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_kafka
) s
where s.vw_fault is not null
order by 2, 1;

-- Check shop: unreadable
select s.vw_place as place, coalesce(s.customer_id, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_shop
) s
where s.vw_fault is not null
order by 2, 1;

-- Check matches: unreadable
select s.vw_place as place, coalesce(s.master_id, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('MATCHING' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/matches.csv' as text) as vw_delivery
  from raw_vault.vw_stg_rows_matches
) s
where s.vw_fault is not null
order by 2, 1;

-- Check orders: unreadable
select s.vw_place as place, coalesce(s.customer_id, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_orders
) s
where s.vw_fault is not null
order by 2, 1;

-- Check order_lines: unreadable
select s.vw_place as place, coalesce(s.order_no, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_order_lines
) s
where s.vw_fault is not null
order by 2, 1;

-- Check products: unreadable
select s.vw_place as place, coalesce(s.sku, 'NULL') as "key", s.vw_fault as fault
from (
  select *, cast('SHOP' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/products_20240101.csv' as text) as vw_delivery
  from raw_vault.vw_stg_rows_products
) s
where s.vw_fault is not null
order by 2, 1;

-- Check order_lines for lnk_order_line: conflict
select s.vw_place as place,
  coalesce(s.order_no, 'NULL') || ', ' || coalesce(s.sku, 'NULL') || ', ' || coalesce(cast(s.line_no as text), 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'quantity') as "column",
  case v.vw_column
    when 'quantity' then coalesce(cast(s.quantity as text), 'NULL')
    else coalesce(cast(s.quantity as text), 'NULL')
  end as "value"
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_order_lines
) s
join raw_vault.vw_stg_verdicts_lnk_order_line v on v.vw_verdict = 'conflict'
  and v.vw_key = s.vw_key_order_line_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
order by 2, 1;

-- Check oracle for sat_customer_oracle: empty key
select s.vw_place as place, coalesce(s.customer_id, 'NULL') as "key"
from (
  select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_oracle
) s
where s.vw_key_customer_hk = repeat('0', 64)
  and s.vw_fault is null
order by 2, 1;

-- Check oracle for sat_customer_oracle: conflict
select s.vw_place as place,
  coalesce(s.customer_id, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'full_name, email_addr, tier') as "column",
  case v.vw_column
    when 'full_name' then coalesce(s.full_name, 'NULL')
    when 'email_addr' then coalesce(s.email_addr, 'NULL')
    when 'tier' then coalesce(s.tier, 'NULL')
    else coalesce(s.full_name, 'NULL') || ', ' || coalesce(s.email_addr, 'NULL') || ', ' || coalesce(s.tier, 'NULL')
  end as "value"
from (
  select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_oracle
) s
join raw_vault.vw_stg_verdicts_sat_customer_oracle v on v.vw_verdict = 'conflict'
  and v.vw_key = s.vw_key_customer_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
order by 2, 1;

-- Check oracle for sat_customer_oracle: late
select s.vw_place as place,
  coalesce(s.customer_id, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'full_name, email_addr, tier') as "column",
  case v.vw_column
    when 'full_name' then coalesce(s.full_name, 'NULL')
    when 'email_addr' then coalesce(s.email_addr, 'NULL')
    when 'tier' then coalesce(s.tier, 'NULL')
    else coalesce(s.full_name, 'NULL') || ', ' || coalesce(s.email_addr, 'NULL') || ', ' || coalesce(s.tier, 'NULL')
  end as "value"
from (
  select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_oracle
) s
join raw_vault.vw_stg_verdicts_sat_customer_oracle v on v.vw_verdict = 'late'
  and v.vw_key = s.vw_key_customer_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
order by 2, 1;

-- Check kafka for sat_customer_kafka: empty key
select s.vw_place as place, coalesce(s.customer_id, 'NULL') as "key"
from (
  select *, cast('KAFKA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_kafka
) s
where s.vw_key_customer_hk = repeat('0', 64)
  and s.vw_fault is null
order by 2, 1;

-- Check kafka for sat_customer_kafka: conflict
select s.vw_place as place,
  coalesce(s.customer_id, 'NULL') as "key",
  s.vw_load_ts as load_date,
  s.sequence_no as order_value,
  coalesce(v.vw_column, 'email, tier, event_ts') as "column",
  case v.vw_column
    when 'email' then coalesce(s.email, 'NULL')
    when 'tier' then coalesce(s.tier, 'NULL')
    when 'event_ts' then coalesce(to_char(s.event_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL')
    else coalesce(s.email, 'NULL') || ', ' || coalesce(s.tier, 'NULL') || ', ' || coalesce(to_char(s.event_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL')
  end as "value"
from (
  select *, cast('KAFKA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_kafka
) s
join raw_vault.vw_stg_verdicts_sat_customer_kafka v on v.vw_verdict = 'conflict'
  and v.vw_key = s.vw_key_customer_hk
    and v.vw_load_ts = s.vw_load_ts
    and v.vw_order = s.sequence_no
    and s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
order by 2, 1;

-- Check kafka for sat_customer_kafka: late
select s.vw_place as place,
  coalesce(s.customer_id, 'NULL') as "key",
  s.vw_load_ts as load_date,
  s.sequence_no as order_value,
  coalesce(v.vw_column, 'email, tier, event_ts') as "column",
  case v.vw_column
    when 'email' then coalesce(s.email, 'NULL')
    when 'tier' then coalesce(s.tier, 'NULL')
    when 'event_ts' then coalesce(to_char(s.event_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL')
    else coalesce(s.email, 'NULL') || ', ' || coalesce(s.tier, 'NULL') || ', ' || coalesce(to_char(s.event_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), 'NULL')
  end as "value"
from (
  select *, cast('KAFKA' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_kafka
) s
join raw_vault.vw_stg_verdicts_sat_customer_kafka v on v.vw_verdict = 'late'
  and v.vw_key = s.vw_key_customer_hk
    and v.vw_load_ts = s.vw_load_ts
    and v.vw_order = s.sequence_no
    and s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
order by 2, 1;

-- Check shop for sat_customer_shop: empty key
select s.vw_place as place, coalesce(s.customer_id, 'NULL') as "key"
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_shop
) s
where s.vw_key_customer_hk = repeat('0', 64)
  and s.vw_fault is null
order by 2, 1;

-- Check shop for sat_customer_shop: conflict
select s.vw_place as place,
  coalesce(s.customer_id, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'email, city') as "column",
  case v.vw_column
    when 'email' then coalesce(s.email, 'NULL')
    when 'city' then coalesce(s.city, 'NULL')
    else coalesce(s.email, 'NULL') || ', ' || coalesce(s.city, 'NULL')
  end as "value"
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_shop
) s
join raw_vault.vw_stg_verdicts_sat_customer_shop v on v.vw_verdict = 'conflict'
  and v.vw_key = s.vw_key_customer_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
order by 2, 1;

-- Check shop for sat_customer_shop: late
select s.vw_place as place,
  coalesce(s.customer_id, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'email, city') as "column",
  case v.vw_column
    when 'email' then coalesce(s.email, 'NULL')
    when 'city' then coalesce(s.city, 'NULL')
    else coalesce(s.email, 'NULL') || ', ' || coalesce(s.city, 'NULL')
  end as "value"
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_shop
) s
join raw_vault.vw_stg_verdicts_sat_customer_shop v on v.vw_verdict = 'late'
  and v.vw_key = s.vw_key_customer_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_customer_hk <> repeat('0', 64)
order by 2, 1;

-- Check orders for sat_order: empty key
select s.vw_place as place,
  coalesce(s.order_no, 'NULL') || ', ' || coalesce(s.customer_id, 'NULL') as "key"
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_orders
) s
where s.vw_key_order_hk_2 = repeat('0', 64)
  and s.vw_fault is null
order by 2, 1;

-- Check orders for sat_order: conflict
select s.vw_place as place,
  coalesce(s.order_no, 'NULL') || ', ' || coalesce(s.customer_id, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'order_date, status, amount') as "column",
  case v.vw_column
    when 'order_date' then coalesce(to_char(s.order_date, 'YYYY-MM-DD'), 'NULL')
    when 'status' then coalesce(s.status, 'NULL')
    when 'amount' then coalesce(rtrim(rtrim(cast(s.amount as text), '0'), '.'), 'NULL')
    else coalesce(to_char(s.order_date, 'YYYY-MM-DD'), 'NULL') || ', ' || coalesce(s.status, 'NULL') || ', ' || coalesce(rtrim(rtrim(cast(s.amount as text), '0'), '.'), 'NULL')
  end as "value"
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_orders
) s
join raw_vault.vw_stg_verdicts_sat_order v on v.vw_verdict = 'conflict'
  and v.vw_key = s.vw_key_order_hk_2
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_order_hk_2 <> repeat('0', 64)
order by 2, 1;

-- Check orders for sat_order: late
select s.vw_place as place,
  coalesce(s.order_no, 'NULL') || ', ' || coalesce(s.customer_id, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'order_date, status, amount') as "column",
  case v.vw_column
    when 'order_date' then coalesce(to_char(s.order_date, 'YYYY-MM-DD'), 'NULL')
    when 'status' then coalesce(s.status, 'NULL')
    when 'amount' then coalesce(rtrim(rtrim(cast(s.amount as text), '0'), '.'), 'NULL')
    else coalesce(to_char(s.order_date, 'YYYY-MM-DD'), 'NULL') || ', ' || coalesce(s.status, 'NULL') || ', ' || coalesce(rtrim(rtrim(cast(s.amount as text), '0'), '.'), 'NULL')
  end as "value"
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_orders
) s
join raw_vault.vw_stg_verdicts_sat_order v on v.vw_verdict = 'late'
  and v.vw_key = s.vw_key_order_hk_2
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_order_hk_2 <> repeat('0', 64)
order by 2, 1;

-- Check products for sat_product: empty key
select s.vw_place as place, coalesce(s.sku, 'NULL') as "key"
from (
  select *, cast('SHOP' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/products_20240101.csv' as text) as vw_delivery
  from raw_vault.vw_stg_rows_products
) s
where s.vw_key_product_hk = repeat('0', 64)
  and s.vw_fault is null
order by 2, 1;

-- Check products for sat_product: conflict
select s.vw_place as place,
  coalesce(s.sku, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'product_name, category, list_price') as "column",
  case v.vw_column
    when 'product_name' then coalesce(s.product_name, 'NULL')
    when 'category' then coalesce(s.category, 'NULL')
    when 'list_price' then coalesce(rtrim(rtrim(cast(s.list_price as text), '0'), '.'), 'NULL')
    else coalesce(s.product_name, 'NULL') || ', ' || coalesce(s.category, 'NULL') || ', ' || coalesce(rtrim(rtrim(cast(s.list_price as text), '0'), '.'), 'NULL')
  end as "value"
from (
  select *, cast('SHOP' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/products_20240101.csv' as text) as vw_delivery
  from raw_vault.vw_stg_rows_products
) s
join raw_vault.vw_stg_verdicts_sat_product v on v.vw_verdict = 'conflict'
  and v.vw_key = s.vw_key_product_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_product_hk <> repeat('0', 64)
order by 2, 1;

-- Check products for sat_product: late
select s.vw_place as place,
  coalesce(s.sku, 'NULL') as "key",
  s.vw_load_ts as load_date,
  coalesce(v.vw_column, 'product_name, category, list_price') as "column",
  case v.vw_column
    when 'product_name' then coalesce(s.product_name, 'NULL')
    when 'category' then coalesce(s.category, 'NULL')
    when 'list_price' then coalesce(rtrim(rtrim(cast(s.list_price as text), '0'), '.'), 'NULL')
    else coalesce(s.product_name, 'NULL') || ', ' || coalesce(s.category, 'NULL') || ', ' || coalesce(rtrim(rtrim(cast(s.list_price as text), '0'), '.'), 'NULL')
  end as "value"
from (
  select *, cast('SHOP' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/products_20240101.csv' as text) as vw_delivery
  from raw_vault.vw_stg_rows_products
) s
join raw_vault.vw_stg_verdicts_sat_product v on v.vw_verdict = 'late'
  and v.vw_key = s.vw_key_product_hk
    and v.vw_load_ts = s.vw_load_ts
    and s.vw_fault is null
    and s.vw_key_product_hk <> repeat('0', 64)
order by 2, 1;

-- Record that rows will change
update raw_vault.vw_runs
set began_loading = true
where run_id = 1;

-- Load hub_customer
insert into raw_vault.hub_customer (customer_hk, customer_id, load_ts, record_source, run_id)
with
-- The rows of every feed
delivered as (
  select s.vw_key_customer_hk as vw_key, nullif(trim(customer_id, ' \t\n\r' || chr(160)), '') as customer_id,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_oracle
  ) s
  where vw_fault is null and s.vw_key_customer_hk <> repeat('0', 64)
  union all
  select s.vw_key_customer_hk as vw_key, nullif(trim(customer_id, ' \t\n\r' || chr(160)), '') as customer_id,
    vw_load_ts, vw_record_source, 2 as vw_precedence
  from (
    select *, cast('KAFKA' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_kafka
  ) s
  where vw_fault is null and s.vw_key_customer_hk <> repeat('0', 64)
  union all
  select s.vw_key_customer_hk as vw_key, nullif(trim(customer_id, ' \t\n\r' || chr(160)), '') as customer_id,
    vw_load_ts, vw_record_source, 3 as vw_precedence
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_shop
  ) s
  where vw_fault is null and s.vw_key_customer_hk <> repeat('0', 64)
  union all
  select s.vw_key_customer_hk as vw_key, nullif(trim(customer_id, ' \t\n\r' || chr(160)), '') as customer_id,
    vw_load_ts, vw_record_source, 4 as vw_precedence
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_orders
  ) s
  where vw_fault is null and s.vw_key_customer_hk <> repeat('0', 64)
  union all
  select s.vw_key_customer_hk as vw_key, nullif(trim(master_id, ' \t\n\r' || chr(160)), '') as customer_id,
    vw_load_ts, vw_record_source, 5 as vw_precedence
  from (
    select *, cast('MATCHING' as text) as vw_record_source,
      false as vw_deleted,
      cast('data/matches.csv' as text) as vw_delivery
    from raw_vault.vw_stg_rows_matches
  ) s
  where vw_fault is null and s.vw_key_customer_hk <> repeat('0', 64)
  union all
  select s.vw_key_customer_hk_2 as vw_key, nullif(trim(duplicate_id, ' \t\n\r' || chr(160)), '') as customer_id,
    vw_load_ts, vw_record_source, 5 as vw_precedence
  from (
    select *, cast('MATCHING' as text) as vw_record_source,
      false as vw_deleted,
      cast('data/matches.csv' as text) as vw_delivery
    from raw_vault.vw_stg_rows_matches
  ) s
  where vw_fault is null and s.vw_key_customer_hk_2 <> repeat('0', 64)
),
-- Keys that hub_customer doesn't hold yet
lacking as (
  select d.* from delivered d
  left join raw_vault.hub_customer t on t.customer_hk = d.vw_key
  where t.customer_hk is null
),
-- The earliest load date wins, then the first feed, then the lowest text
earliest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts, vw_precedence, customer_id nulls first, vw_record_source nulls first) as vw_rank from lacking r) r
  where vw_rank = 1
)
select vw_key, customer_id, vw_load_ts, vw_record_source, 1
from earliest;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'hub_customer', 'deliveries_of_oracle', cast(1 as text), 1
union all
select 'hub_customer', 'reading_of_oracle', 'b8b912a8bfce177351436d5f13186afa6504d77eff00ff82ad8b8b233f3dc082', 1
union all
select 'hub_customer', 'deliveries_of_kafka', cast(1 as text), 1
union all
select 'hub_customer', 'reading_of_kafka', 'f80f8c8321d6e18f7c136c8daa4bd88d1124ce961d14a3ccd43e830651cd3819', 1
union all
select 'hub_customer', 'deliveries_of_shop', cast(1 as text), 1
union all
select 'hub_customer', 'reading_of_shop', '30de4b1f5c520bd5ef6dbb112d214b724ebea462708a7433aa5f2cdd574248ac', 1
union all
select 'hub_customer', 'deliveries_of_orders', cast(1 as text), 1
union all
select 'hub_customer', 'reading_of_orders', '2a06e2f21069cce7fd4a02d0a5321ea99e4a9b1e79277396fd75f3219c7402e5', 1
union all
select 'hub_customer', 'notations_of_orders', 'numbers decimal-point 2024-02-01 00:00:00', 1
union all
select 'hub_customer', 'deliveries_of_matches', cast(1 as text), 1
union all
select 'hub_customer', 'reading_of_matches', '55ac48aa2c5a9186bddb4c804ed97d1a1a5cb845494b269285ad5da7eed159ae', 1
union all
        -- The definition that these rows were loaded under
select 'hub_customer', fact, fact_value, 1
from (values
  ('kind', 'hub'),
  ('hashing', 'sha256'),
  ('hash_key', 'customer_hk'),
  ('key', 'customer_id'),
  ('letter_case', 'case-insensitive'),
  ('columns', 'load_ts, record_source'),
  ('key_types', 'text kafka.customer_id
text matches.duplicate_id
text matches.master_id
text oracle.customer_id
text orders.customer_id
text shop.customer_id'),
  ('old_spellings', '[]'),
  ('first_name', 'hub_customer')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.hub_customer where run_id <> 0);

-- Load hub_order
insert into raw_vault.hub_order (order_hk, order_no, load_ts, record_source, run_id)
with
-- The rows of every feed
delivered as (
  select s.vw_key_order_hk as vw_key, nullif(trim(order_no, ' \t\n\r' || chr(160)), '') as order_no,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_orders
  ) s
  where vw_fault is null and s.vw_key_order_hk <> repeat('0', 64)
  union all
  select s.vw_key_order_hk as vw_key, nullif(trim(order_no, ' \t\n\r' || chr(160)), '') as order_no,
    vw_load_ts, vw_record_source, 2 as vw_precedence
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_order_lines
  ) s
  where vw_fault is null and s.vw_key_order_hk <> repeat('0', 64)
),
-- Keys that hub_order doesn't hold yet
lacking as (
  select d.* from delivered d
  left join raw_vault.hub_order t on t.order_hk = d.vw_key
  where t.order_hk is null
),
-- The earliest load date wins, then the first feed, then the lowest text
earliest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts, vw_precedence, order_no nulls first, vw_record_source nulls first) as vw_rank from lacking r) r
  where vw_rank = 1
)
select vw_key, order_no, vw_load_ts, vw_record_source, 1
from earliest;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'hub_order', 'deliveries_of_orders', cast(1 as text), 1
union all
select 'hub_order', 'reading_of_orders', '0ad32c944304991a42ec69fa505a03d1ac46823594742a9b201f93c6d0f2d7f6', 1
union all
select 'hub_order', 'notations_of_orders', 'numbers decimal-point 2024-02-01 00:00:00', 1
union all
select 'hub_order', 'deliveries_of_order_lines', cast(1 as text), 1
union all
select 'hub_order', 'reading_of_order_lines', 'ce05dcdf86a34808856a68847f31ea5ec3dfce7c063933df58fb92334cb25418', 1
union all
        -- The definition that these rows were loaded under
select 'hub_order', fact, fact_value, 1
from (values
  ('kind', 'hub'),
  ('hashing', 'sha256'),
  ('hash_key', 'order_hk'),
  ('key', 'order_no'),
  ('letter_case', 'case-insensitive'),
  ('columns', 'load_ts, record_source'),
  ('key_types', 'text order_lines.order_no
text orders.order_no'),
  ('old_spellings', '[]'),
  ('first_name', 'hub_order')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.hub_order where run_id <> 0);

-- Load hub_product
insert into raw_vault.hub_product (product_hk, sku, load_ts, record_source, run_id)
with
-- The rows of every feed
delivered as (
  select s.vw_key_product_hk as vw_key, nullif(trim(sku, ' \t\n\r' || chr(160)), '') as sku,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('SHOP' as text) as vw_record_source,
      false as vw_deleted,
      cast('data/products_20240101.csv' as text) as vw_delivery
    from raw_vault.vw_stg_rows_products
  ) s
  where vw_fault is null and s.vw_key_product_hk <> repeat('0', 64)
  union all
  select s.vw_key_product_hk as vw_key, nullif(trim(sku, ' \t\n\r' || chr(160)), '') as sku,
    vw_load_ts, vw_record_source, 2 as vw_precedence
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_order_lines
  ) s
  where vw_fault is null and s.vw_key_product_hk <> repeat('0', 64)
),
-- Keys that hub_product doesn't hold yet
lacking as (
  select d.* from delivered d
  left join raw_vault.hub_product t on t.product_hk = d.vw_key
  where t.product_hk is null
),
-- The earliest load date wins, then the first feed, then the lowest text
earliest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts, vw_precedence, sku nulls first, vw_record_source nulls first) as vw_rank from lacking r) r
  where vw_rank = 1
)
select vw_key, sku, vw_load_ts, vw_record_source, 1
from earliest;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'hub_product', 'deliveries_of_products', cast(1 as text), 1
union all
select 'hub_product', 'reading_of_products', '1b0e7e64122042ac01b1f27eff100f4ed227bf2858dd695550908cb55672dfd9', 1
union all
select 'hub_product', 'notations_of_products', 'numbers decimal-point 2024-01-01 00:00:00', 1
union all
select 'hub_product', 'deliveries_of_order_lines', cast(1 as text), 1
union all
select 'hub_product', 'reading_of_order_lines', 'a2af8f2c6e7023f721d44ad9e9154f9bbb3e923bdc61e5b1a2d728132ece0b6b', 1
union all
        -- The definition that these rows were loaded under
select 'hub_product', fact, fact_value, 1
from (values
  ('kind', 'hub'),
  ('hashing', 'sha256'),
  ('hash_key', 'product_hk'),
  ('key', 'sku'),
  ('letter_case', 'case-insensitive'),
  ('columns', 'load_ts, record_source'),
  ('key_types', 'text order_lines.sku
text products.sku'),
  ('old_spellings', '[]'),
  ('first_name', 'hub_product')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.hub_product where run_id <> 0);

-- Load lnk_order
insert into raw_vault.lnk_order (order_customer_hk, order_hk, customer_hk, load_ts, record_source, run_id)
with
-- The rows of every feed
delivered as (
  select s.vw_key_order_hk_2 as vw_key, vw_key_order_hk as order_hk, vw_key_customer_hk as customer_hk,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
    from raw_vault.vw_stg_rows_orders
  ) s
  where vw_fault is null and s.vw_key_order_hk_2 <> repeat('0', 64)
),
-- Keys that lnk_order doesn't hold yet
lacking as (
  select d.* from delivered d
  left join raw_vault.lnk_order t on t.order_customer_hk = d.vw_key
  where t.order_customer_hk is null
),
-- The earliest load date wins, then the first feed, then the lowest text
earliest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts, vw_precedence, vw_record_source nulls first) as vw_rank from lacking r) r
  where vw_rank = 1
)
select vw_key, order_hk, customer_hk, vw_load_ts, vw_record_source, 1
from earliest;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'lnk_order', 'deliveries_of_orders', cast(1 as text), 1
union all
select 'lnk_order', 'reading_of_orders', '198933253fa7381c99d5ef83307b13e9e0b8103adf6a369de13c24244d5a792a', 1
union all
select 'lnk_order', 'notations_of_orders', 'numbers decimal-point 2024-02-01 00:00:00', 1
union all
        -- The definition that these rows were loaded under
select 'lnk_order', fact, fact_value, 1
from (values
  ('kind', 'link'),
  ('hashing', 'sha256'),
  ('hash_key', 'order_customer_hk'),
  ('key', 'order_hk on hub_order, customer_hk on hub_customer'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'lnk_order')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.lnk_order where run_id <> 0);

-- Load lnk_order_line
insert into raw_vault.lnk_order_line (order_line_hk, order_hk, product_hk, line_no, quantity, load_ts, record_source, run_id)
select vw_key, order_hk, product_hk, line_no, quantity, vw_load_ts, vw_record_source, 1
from raw_vault.vw_stg_verdicts_lnk_order_line
where vw_verdict = 'first';
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'lnk_order_line', 'deliveries_of_order_lines', cast(1 as text), 1
union all
select 'lnk_order_line', 'reading_of_order_lines', '9bcbd9dcd6f0084bc263d7ad8c9b43c656159ecca685f266377e060880cad5ea', 1
union all
        -- The definition that these rows were loaded under
select 'lnk_order_line', fact, fact_value, 1
from (values
  ('kind', 'link'),
  ('hashing', 'sha256'),
  ('hash_key', 'order_line_hk'),
  ('key', 'order_hk on hub_order, product_hk on hub_product, line_no'),
  ('columns', 'load_ts, record_source'),
  ('key_types', 'integer order_lines.line_no'),
  ('old_spellings', '[]'),
  ('first_name', 'lnk_order_line'),
  ('compared_columns', 'quantity')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.lnk_order_line where run_id <> 0);

-- Load sal_customer
insert into raw_vault.sal_customer (same_as_hk, master_hk, duplicate_hk, load_ts, record_source, run_id)
with
-- The rows of every feed
delivered as (
  select s.vw_key_sal_customer_hk as vw_key, vw_key_customer_hk as master_hk, vw_key_customer_hk_2 as duplicate_hk,
    vw_load_ts, vw_record_source, 1 as vw_precedence
  from (
    select *, cast('MATCHING' as text) as vw_record_source,
      false as vw_deleted,
      cast('data/matches.csv' as text) as vw_delivery
    from raw_vault.vw_stg_rows_matches
  ) s
  where vw_fault is null and s.vw_key_sal_customer_hk <> repeat('0', 64)
),
-- Keys that sal_customer doesn't hold yet
lacking as (
  select d.* from delivered d
  left join raw_vault.sal_customer t on t.same_as_hk = d.vw_key
  where t.same_as_hk is null
),
-- The earliest load date wins, then the first feed, then the lowest text
earliest as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_load_ts, vw_precedence, vw_record_source nulls first) as vw_rank from lacking r) r
  where vw_rank = 1
)
select vw_key, master_hk, duplicate_hk, vw_load_ts, vw_record_source, 1
from earliest;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'sal_customer', 'deliveries_of_matches', cast(1 as text), 1
union all
select 'sal_customer', 'reading_of_matches', '8a6dd403117758f160f320773c0380d74616610196b07cf2a41be2131fcb763e', 1
union all
        -- The definition that these rows were loaded under
select 'sal_customer', fact, fact_value, 1
from (values
  ('kind', 'link'),
  ('hashing', 'sha256'),
  ('hash_key', 'same_as_hk'),
  ('key', 'master_hk on hub_customer, duplicate_hk on hub_customer'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'sal_customer')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.sal_customer where run_id <> 0);

-- Load sat_customer_oracle
insert into raw_vault.sat_customer_oracle (customer_hk, load_ts, record_source, hashdiff, full_name, email_addr, tier, run_id)
with
-- The new versions, and the new keys that came with one row
new_rows as (
  select vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier, vw_stored_ts
  from raw_vault.vw_stg_verdicts_sat_customer_oracle
  where vw_verdict = 'version'
  union all
  select n.*, vw_load_ts
  from (
    select s.vw_key_customer_hk as vw_key, vw_load_ts, vw_record_source, full_name, email_addr, tier
    from (
      select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_oracle
    ) s
    where s.vw_key_customer_hk in (select vw_key from raw_vault.vw_stg_busy_sat_customer_oracle where not vw_is_busy)
      and s.vw_fault is null
      and s.vw_key_customer_hk <> repeat('0', 64)
  ) n
)
select vw_key as customer_hk,
  vw_stored_ts as load_ts,
  vw_record_source as record_source,
  sha2(coalesce(replace(replace(replace(full_name, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(email_addr, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(tier, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^'), 256) as hashdiff,
  full_name,
  email_addr,
  tier,
  1 as run_id
from new_rows;
-- How far each key has been read, where no version shows it
insert into raw_vault.vw_read_sat_customer_oracle (row_key, load_ts, is_deleted, run_id)
select vw_key, vw_load_ts, false, 1
from (select vw_key, max(vw_load_ts) as vw_load_ts from (select s.vw_key_customer_hk as vw_key, vw_load_ts
from (
  select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_oracle
) s
where s.vw_fault is null
  and s.vw_key_customer_hk <> repeat('0', 64)) d group by vw_key) d
where not exists (select 1 from (select customer_hk as vw_key, load_ts as vw_load_ts from raw_vault.sat_customer_oracle) v where v.vw_key = d.vw_key and v.vw_load_ts >= d.vw_load_ts)
  and not exists (select 1 from raw_vault.vw_read_sat_customer_oracle m where m.row_key = d.vw_key and m.load_ts >= d.vw_load_ts);
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'sat_customer_oracle', 'read_for_every_key', coalesce((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_customer_oracle' and fact = 'newest_load_date' order by run_id desc limit 1), '1900-01-01 00:00:00'), 1
where (select fact_value from raw_vault.vw_facts
 where table_name = 'sat_customer_oracle' and fact = 'read_for_every_key' order by run_id desc limit 1) is null
union all
select 'sat_customer_oracle', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select s.vw_key_customer_hk as vw_key, vw_load_ts
    from (
      select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_oracle
    ) s
    where s.vw_fault is null
      and s.vw_key_customer_hk <> repeat('0', 64)
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_customer_oracle' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'sat_customer_oracle', 'deliveries_of_oracle', cast(1 as text), 1
union all
select 'sat_customer_oracle', 'reading_of_oracle', '951e8db35a9bc201e5bcdcad6eec0f5bb3e7ae27bb5ff21076d1a7a3372174fd', 1
union all
        -- The definition that these rows were loaded under
select 'sat_customer_oracle', fact, fact_value, 1
from (values
  ('kind', 'standard satellite'),
  ('hashing', 'sha256'),
  ('hash_key', 'customer_hk'),
  ('parent', 'hub_customer'),
  ('hash_diff', 'hashdiff'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'sat_customer_oracle'),
  ('compare', 'exact'),
  ('compared_columns', 'full_name, email_addr, tier')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.sat_customer_oracle where run_id <> 0);

-- Load sat_customer_kafka
insert into raw_vault.sat_customer_kafka (customer_hk, load_ts, record_source, hashdiff, email, tier, event_ts, sequence_no, run_id)
with
-- The new versions
new_rows as (
  select vw_key, vw_load_ts, vw_order, vw_record_source, email, tier, event_ts, vw_stored_ts
  from raw_vault.vw_stg_verdicts_sat_customer_kafka
  where vw_verdict = 'version'
)
select vw_key as customer_hk,
  vw_stored_ts as load_ts,
  vw_record_source as record_source,
  sha2(coalesce(replace(replace(replace(email, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(tier, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(to_char(event_ts, 'YYYY-MM-DD HH24:MI:SS.FF6'), '^^'), 256) as hashdiff,
  email,
  tier,
  event_ts,
  vw_order as sequence_no,
  1 as run_id
from new_rows;
-- How far each key has been read
insert into raw_vault.vw_read_sat_customer_kafka (row_key, load_ts, order_value, is_deleted, run_id)
select vw_key, max(vw_load_ts), max(vw_order), false, 1
from raw_vault.vw_stg_verdicts_sat_customer_kafka
where vw_verdict = 'repeat'
group by vw_key;
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'sat_customer_kafka', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select s.vw_key_customer_hk as vw_key, vw_load_ts
    from (
      select *, cast('KAFKA' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_kafka
    ) s
    where s.vw_fault is null
      and s.vw_key_customer_hk <> repeat('0', 64)
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_customer_kafka' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'sat_customer_kafka', 'deliveries_of_kafka', cast(1 as text), 1
union all
select 'sat_customer_kafka', 'reading_of_kafka', '456bc00e670cdbff9d5e722fdcb8a1e1e1caf5b547a77bb6eb606c9de89aa84b', 1
union all
        -- The definition that these rows were loaded under
select 'sat_customer_kafka', fact, fact_value, 1
from (values
  ('kind', 'standard satellite'),
  ('hashing', 'sha256'),
  ('hash_key', 'customer_hk'),
  ('parent', 'hub_customer'),
  ('hash_diff', 'hashdiff'),
  ('columns', 'load_ts, record_source'),
  ('order_by', 'sequence_no'),
  ('old_spellings', '[]'),
  ('first_name', 'sat_customer_kafka'),
  ('compare', 'exact'),
  ('compared_columns', 'email, tier, event_ts')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.sat_customer_kafka where run_id <> 0);

-- Load sat_customer_shop
insert into raw_vault.sat_customer_shop (customer_hk, load_ts, record_source, hashdiff, email, city, run_id)
with
-- The new versions, and the new keys that came with one row
new_rows as (
  select vw_key, vw_load_ts, vw_record_source, email, city, vw_stored_ts
  from raw_vault.vw_stg_verdicts_sat_customer_shop
  where vw_verdict = 'version'
  union all
  select n.*, vw_load_ts
  from (
    select s.vw_key_customer_hk as vw_key, vw_load_ts, vw_record_source, email, city
    from (
      select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_shop
    ) s
    where s.vw_key_customer_hk in (select vw_key from raw_vault.vw_stg_busy_sat_customer_shop where not vw_is_busy)
      and s.vw_fault is null
      and s.vw_key_customer_hk <> repeat('0', 64)
  ) n
)
select vw_key as customer_hk,
  vw_stored_ts as load_ts,
  vw_record_source as record_source,
  sha2(coalesce(replace(replace(replace(email, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(city, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^'), 256) as hashdiff,
  email,
  city,
  1 as run_id
from new_rows;
-- How far each key has been read, where no version shows it
insert into raw_vault.vw_read_sat_customer_shop (row_key, load_ts, is_deleted, run_id)
select vw_key, vw_load_ts, false, 1
from (select vw_key, max(vw_load_ts) as vw_load_ts from (select s.vw_key_customer_hk as vw_key, vw_load_ts
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_shop
) s
where s.vw_fault is null
  and s.vw_key_customer_hk <> repeat('0', 64)) d group by vw_key) d
where not exists (select 1 from (select customer_hk as vw_key, load_ts as vw_load_ts from raw_vault.sat_customer_shop) v where v.vw_key = d.vw_key and v.vw_load_ts >= d.vw_load_ts)
  and not exists (select 1 from raw_vault.vw_read_sat_customer_shop m where m.row_key = d.vw_key and m.load_ts >= d.vw_load_ts);
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'sat_customer_shop', 'read_for_every_key', coalesce((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_customer_shop' and fact = 'newest_load_date' order by run_id desc limit 1), '1900-01-01 00:00:00'), 1
where (select fact_value from raw_vault.vw_facts
 where table_name = 'sat_customer_shop' and fact = 'read_for_every_key' order by run_id desc limit 1) is null
union all
select 'sat_customer_shop', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select s.vw_key_customer_hk as vw_key, vw_load_ts
    from (
      select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_shop
    ) s
    where s.vw_fault is null
      and s.vw_key_customer_hk <> repeat('0', 64)
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_customer_shop' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'sat_customer_shop', 'deliveries_of_shop', cast(1 as text), 1
union all
select 'sat_customer_shop', 'reading_of_shop', '84ccf9a95c0da7948b0dced46f620b878a249d31f009cb92aac747d706cce07c', 1
union all
        -- The definition that these rows were loaded under
select 'sat_customer_shop', fact, fact_value, 1
from (values
  ('kind', 'standard satellite'),
  ('hashing', 'sha256'),
  ('hash_key', 'customer_hk'),
  ('parent', 'hub_customer'),
  ('hash_diff', 'hashdiff'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'sat_customer_shop'),
  ('compare', 'exact'),
  ('compared_columns', 'email, city')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.sat_customer_shop where run_id <> 0);

-- Load sat_order
insert into raw_vault.sat_order (order_customer_hk, load_ts, record_source, hashdiff, order_date, status, amount, run_id)
with
-- The new versions, and the new keys that came with one row
new_rows as (
  select vw_key, vw_load_ts, vw_record_source, order_date, status, amount, vw_stored_ts
  from raw_vault.vw_stg_verdicts_sat_order
  where vw_verdict = 'version'
  union all
  select n.*, vw_load_ts
  from (
    select s.vw_key_order_hk_2 as vw_key, vw_load_ts, vw_record_source, order_date, status, amount
    from (
      select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_orders
    ) s
    where s.vw_key_order_hk_2 in (select vw_key from raw_vault.vw_stg_busy_sat_order where not vw_is_busy)
      and s.vw_fault is null
      and s.vw_key_order_hk_2 <> repeat('0', 64)
  ) n
)
select vw_key as order_customer_hk,
  vw_stored_ts as load_ts,
  vw_record_source as record_source,
  sha2(coalesce(to_char(order_date, 'YYYY-MM-DD'), '^^')
    || '||' || coalesce(replace(replace(replace(status, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(rtrim(rtrim(cast(amount as text), '0'), '.'), '^^'), 256) as hashdiff,
  order_date,
  status,
  amount,
  1 as run_id
from new_rows;
-- How far each key has been read, where no version shows it
insert into raw_vault.vw_read_sat_order (row_key, load_ts, is_deleted, run_id)
select vw_key, vw_load_ts, false, 1
from (select vw_key, max(vw_load_ts) as vw_load_ts from (select s.vw_key_order_hk_2 as vw_key, vw_load_ts
from (
  select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
  from raw_vault.vw_stg_rows_orders
) s
where s.vw_fault is null
  and s.vw_key_order_hk_2 <> repeat('0', 64)) d group by vw_key) d
where not exists (select 1 from (select order_customer_hk as vw_key, load_ts as vw_load_ts from raw_vault.sat_order) v where v.vw_key = d.vw_key and v.vw_load_ts >= d.vw_load_ts)
  and not exists (select 1 from raw_vault.vw_read_sat_order m where m.row_key = d.vw_key and m.load_ts >= d.vw_load_ts);
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'sat_order', 'read_for_every_key', coalesce((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_order' and fact = 'newest_load_date' order by run_id desc limit 1), '1900-01-01 00:00:00'), 1
where (select fact_value from raw_vault.vw_facts
 where table_name = 'sat_order' and fact = 'read_for_every_key' order by run_id desc limit 1) is null
union all
select 'sat_order', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select s.vw_key_order_hk_2 as vw_key, vw_load_ts
    from (
      select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_orders
    ) s
    where s.vw_fault is null
      and s.vw_key_order_hk_2 <> repeat('0', 64)
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_order' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'sat_order', 'deliveries_of_orders', cast(1 as text), 1
union all
select 'sat_order', 'reading_of_orders', 'aad7845e52568c5f45fe7519d9e5a6942ec356ea1370854b0b1e61c440f061d5', 1
union all
select 'sat_order', 'notations_of_orders', 'numbers decimal-point 2024-02-01 00:00:00', 1
union all
        -- The definition that these rows were loaded under
select 'sat_order', fact, fact_value, 1
from (values
  ('kind', 'standard satellite'),
  ('hashing', 'sha256'),
  ('hash_key', 'order_customer_hk'),
  ('parent', 'lnk_order'),
  ('hash_diff', 'hashdiff'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'sat_order'),
  ('compare', 'exact'),
  ('compared_columns', 'order_date, status, amount')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.sat_order where run_id <> 0);

-- Load sat_product
insert into raw_vault.sat_product (product_hk, load_ts, record_source, hashdiff, product_name, category, list_price, run_id)
with
-- The new versions, and the new keys that came with one row
new_rows as (
  select vw_key, vw_load_ts, vw_record_source, product_name, category, list_price, vw_stored_ts
  from raw_vault.vw_stg_verdicts_sat_product
  where vw_verdict = 'version'
  union all
  select n.*, vw_load_ts
  from (
    select s.vw_key_product_hk as vw_key, vw_load_ts, vw_record_source, product_name, category,
      list_price
    from (
      select *, cast('SHOP' as text) as vw_record_source,
        false as vw_deleted,
        cast('data/products_20240101.csv' as text) as vw_delivery
      from raw_vault.vw_stg_rows_products
    ) s
    where s.vw_key_product_hk in (select vw_key from raw_vault.vw_stg_busy_sat_product where not vw_is_busy)
      and s.vw_fault is null
      and s.vw_key_product_hk <> repeat('0', 64)
  ) n
)
select vw_key as product_hk,
  vw_stored_ts as load_ts,
  vw_record_source as record_source,
  sha2(coalesce(replace(replace(replace(product_name, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(category, '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(rtrim(rtrim(cast(list_price as text), '0'), '.'), '^^'), 256) as hashdiff,
  product_name,
  category,
  list_price,
  1 as run_id
from new_rows;
-- How far each key has been read, where no version shows it
insert into raw_vault.vw_read_sat_product (row_key, load_ts, is_deleted, run_id)
select vw_key, vw_load_ts, false, 1
from (select vw_key, max(vw_load_ts) as vw_load_ts from (select s.vw_key_product_hk as vw_key, vw_load_ts
from (
  select *, cast('SHOP' as text) as vw_record_source,
    false as vw_deleted,
    cast('data/products_20240101.csv' as text) as vw_delivery
  from raw_vault.vw_stg_rows_products
) s
where s.vw_fault is null
  and s.vw_key_product_hk <> repeat('0', 64)) d group by vw_key) d
where not exists (select 1 from (select product_hk as vw_key, load_ts as vw_load_ts from raw_vault.sat_product) v where v.vw_key = d.vw_key and v.vw_load_ts >= d.vw_load_ts)
  and not exists (select 1 from raw_vault.vw_read_sat_product m where m.row_key = d.vw_key and m.load_ts >= d.vw_load_ts);
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'sat_product', 'read_for_every_key', coalesce((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_product' and fact = 'newest_load_date' order by run_id desc limit 1), '1900-01-01 00:00:00'), 1
where (select fact_value from raw_vault.vw_facts
 where table_name = 'sat_product' and fact = 'read_for_every_key' order by run_id desc limit 1) is null
union all
select 'sat_product', 'newest_load_date', to_char(vw_newest, 'YYYY-MM-DD HH24:MI:SS.FF6'), 1
-- From now on, earlier load dates lie in the past
from (
  select max(vw_load_ts) as vw_newest
  from (
    select s.vw_key_product_hk as vw_key, vw_load_ts
    from (
      select *, cast('SHOP' as text) as vw_record_source,
        false as vw_deleted,
        cast('data/products_20240101.csv' as text) as vw_delivery
      from raw_vault.vw_stg_rows_products
    ) s
    where s.vw_fault is null
      and s.vw_key_product_hk <> repeat('0', 64)
  ) dates
) newest
where coalesce(vw_newest > cast((select fact_value from raw_vault.vw_facts
 where table_name = 'sat_product' and fact = 'newest_load_date' order by run_id desc limit 1) as timestamp_ntz(6)), vw_newest is not null)
union all
select 'sat_product', 'deliveries_of_products', cast(1 as text), 1
union all
select 'sat_product', 'reading_of_products', 'b37b96deae6d43dfdbaa3507739b0e24f62e08d7ccdaf0b7cd877a63dc9190ce', 1
union all
select 'sat_product', 'notations_of_products', 'numbers decimal-point 2024-01-01 00:00:00', 1
union all
        -- The definition that these rows were loaded under
select 'sat_product', fact, fact_value, 1
from (values
  ('kind', 'standard satellite'),
  ('hashing', 'sha256'),
  ('hash_key', 'product_hk'),
  ('parent', 'hub_product'),
  ('hash_diff', 'hashdiff'),
  ('columns', 'load_ts, record_source'),
  ('old_spellings', '[]'),
  ('first_name', 'sat_product'),
  ('compare', 'exact'),
  ('compared_columns', 'product_name, category, list_price')
) as noted (fact, fact_value)
where exists (select 1 from raw_vault.sat_product where run_id <> 0);

-- Record the deliveries of oracle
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
select run_id, delivery_no, 'retail.hdv', 'oracle', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('ORACLE' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_oracle
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/oracle/customers_20240101.csv', '14441:312600844', cast('2024-01-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/oracle/customers_20240207.csv', '1997:706559148', cast('2024-02-07 00:00:00' as timestamp_ntz(6)), true),
      ('data/oracle/customers_20240310.csv', '459:3217138447', cast('2024-03-10 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
      where d.model = 'retail.hdv' and d.source = 'oracle' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the deliveries of kafka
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
select run_id, delivery_no, 'retail.hdv', 'kafka', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('KAFKA' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_kafka
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/kafka/events_20240301.jsonl', '1487:1138715999', cast('2024-03-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/kafka/events_20240401.jsonl', '8765:2207769676', cast('2024-04-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/kafka/events_20240501.jsonl', '10629:2607670471', cast('2024-05-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/kafka/events_20240601.jsonl', '10458:2578108705', cast('2024-06-01 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
      where d.model = 'retail.hdv' and d.source = 'kafka' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the deliveries of shop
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
select run_id, delivery_no, 'retail.hdv', 'shop', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_shop
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/shop/accounts_20240116.csv', '7077:16679232', cast('2024-01-16 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/accounts_20240220.csv', '1807:1807156710', cast('2024-02-20 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/accounts_20240422.csv', '1276:3505287437', cast('2024-04-22 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
      where d.model = 'retail.hdv' and d.source = 'shop' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the deliveries of matches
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
select run_id, delivery_no, 'retail.hdv', 'matches', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('MATCHING' as text) as vw_record_source,
        false as vw_deleted,
        cast('data/matches.csv' as text) as vw_delivery
      from raw_vault.vw_stg_rows_matches
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/matches.csv', '496:2713234531', cast(null as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
      where d.model = 'retail.hdv' and d.source = 'matches' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the deliveries of orders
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
select run_id, delivery_no, 'retail.hdv', 'orders', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_orders
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/shop/orders_20240201.csv', '5293:2799569006', cast('2024-02-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/orders_20240301.csv', '5821:110999750', cast('2024-03-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/orders_20240401.csv', '5251:1008884851', cast('2024-04-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/orders_20240501.csv', '5055:3342997639', cast('2024-05-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/orders_20240601.csv', '6187:655639212', cast('2024-06-01 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
      where d.model = 'retail.hdv' and d.source = 'orders' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the deliveries of order_lines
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
select run_id, delivery_no, 'retail.hdv', 'order_lines', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('SHOP' as text) as vw_record_source, false as vw_deleted
      from raw_vault.vw_stg_rows_order_lines
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/shop/lines_20240201.csv', '4704:785241344', cast('2024-02-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/lines_20240301.csv', '3963:639201784', cast('2024-03-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/lines_20240401.csv', '3564:3691988448', cast('2024-04-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/lines_20240501.csv', '3849:1247241164', cast('2024-05-01 00:00:00' as timestamp_ntz(6)), true),
      ('data/shop/lines_20240601.csv', '4609:1881880469', cast('2024-06-01 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
      where d.model = 'retail.hdv' and d.source = 'order_lines' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the deliveries of products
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
select run_id, delivery_no, 'retail.hdv', 'products', name, checksum, row_count, 0,
  first_load_ts, last_load_ts, ends_in_line_end, is_archived, false
from (
  with
  -- The rows of each delivery
  counted as (
    select vw_delivery, count(*) as vw_rows, min(vw_load_ts) as vw_first, max(vw_load_ts) as vw_last
    from (
      select *, cast('SHOP' as text) as vw_record_source,
        false as vw_deleted,
        cast('data/products_20240101.csv' as text) as vw_delivery
      from raw_vault.vw_stg_rows_products
    ) s
    group by vw_delivery
  ),
  -- Each delivery, though it may have no rows
  named as (
    select * from (values
      ('data/products_20240101.csv', '473:3325912025', cast('2024-01-01 00:00:00' as timestamp_ntz(6)), true)) as files (vw_delivery, vw_checksum, vw_date, vw_line_end)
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
      where d.model = 'retail.hdv' and d.source = 'products' and d.name = n.vw_delivery and d.checksum = n.vw_checksum
        and (n.vw_checksum <> '' or (d.row_count = c.vw_rows and d.first_load_ts = c.vw_first and d.last_load_ts = c.vw_last)))
) d;

-- Record the model's version
insert into raw_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'retail.hdv', 'model_version', 'b6be96cefdc961b76a82f6a9dabf739042f685b8ab811596227637b8d120fe66', 1;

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
drop table if exists raw_vault.vw_stg_copy_oracle;
drop table if exists raw_vault.vw_stg_rows_oracle;
drop table if exists raw_vault.vw_stg_copy_kafka;
drop table if exists raw_vault.vw_stg_rows_kafka;
drop table if exists raw_vault.vw_stg_copy_shop;
drop table if exists raw_vault.vw_stg_rows_shop;
drop table if exists raw_vault.vw_stg_copy_matches;
drop table if exists raw_vault.vw_stg_rows_matches;
drop table if exists raw_vault.vw_stg_copy_orders;
drop table if exists raw_vault.vw_stg_rows_orders;
drop table if exists raw_vault.vw_stg_copy_order_lines;
drop table if exists raw_vault.vw_stg_rows_order_lines;
drop table if exists raw_vault.vw_stg_copy_products;
drop table if exists raw_vault.vw_stg_rows_products;
drop table if exists raw_vault.vw_stg_verdicts_lnk_order_line;
drop table if exists raw_vault.vw_stg_busy_sat_customer_oracle;
drop table if exists raw_vault.vw_stg_verdicts_sat_customer_oracle;
drop table if exists raw_vault.vw_stg_verdicts_sat_customer_kafka;
drop table if exists raw_vault.vw_stg_busy_sat_customer_shop;
drop table if exists raw_vault.vw_stg_verdicts_sat_customer_shop;
drop table if exists raw_vault.vw_stg_busy_sat_order;
drop table if exists raw_vault.vw_stg_verdicts_sat_order;
drop table if exists raw_vault.vw_stg_busy_sat_product;
drop table if exists raw_vault.vw_stg_verdicts_sat_product;

-- Create the schema and its records
create schema if not exists business_vault;
create table if not exists business_vault.vw_runs (
  run_id number(19,0),
  model text,
  run_time timestamp_ntz(6),
  status text,
  is_whole boolean,
  began_loading boolean,
  started_at timestamp_ntz(6),
  ended_at timestamp_ntz(6));
create table if not exists business_vault.vw_facts (
  table_name text,
  fact text,
  fact_value text,
  run_id number(19,0));

-- Note which tables are this model's
insert into business_vault.vw_facts (table_name, fact, fact_value, run_id)
-- An update changes only the tables and views that are noted as its model's
select table_name, 'owner', fact_value, 1
from (values
  ('idm_customer', 'retail: retail.hbv'),
  ('customer_360', 'retail: retail.hbv'),
  ('pit_customer', 'retail: retail.hbv'),
  ('br_customer_product', 'retail: retail.hbv'),
  ('customer_now', 'retail: retail.hbv'),
  ('vw_stg_vault_loads', 'retail: retail.hbv'),
  ('vw_stg_runs_inputs', 'retail: retail.hbv'),
  ('vw_stg_marks_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_changed_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_touched_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_affected_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_matches_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_keys_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_walk_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_ends_idm_customer', 'retail: retail.hbv'),
  ('vw_split_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_ties_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_standing_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_nearest_idm_customer', 'retail: retail.hbv'),
  ('vw_stg_resolved_idm_customer', 'retail: retail.hbv'),
  ('vw_seen_customer_360', 'retail: retail.hbv'),
  ('vw_stg_marks_customer_360', 'retail: retail.hbv'),
  ('vw_stg_digests_customer_360', 'retail: retail.hbv'),
  ('vw_stg_changed_customer_360', 'retail: retail.hbv'),
  ('vw_stg_clusters_customer_360', 'retail: retail.hbv'),
  ('vw_stg_taken_pit_customer', 'retail: retail.hbv'),
  ('vw_stg_marks_pit_customer', 'retail: retail.hbv'),
  ('vw_stg_changed_pit_customer', 'retail: retail.hbv'),
  ('vw_stg_marks_br_customer_product', 'retail: retail.hbv'),
  ('vw_stg_changed_br_customer_product', 'retail: retail.hbv'),
  ('vw_stg_starts_br_customer_product', 'retail: retail.hbv')
) as noted (table_name, fact_value);

-- Record the run
insert into business_vault.vw_runs (run_id, model, run_time, status, is_whole, began_loading, started_at)
select 1, 'retail.hbv', cast('2025-01-01 00:00:00' as timestamp_ntz(6)), 'running', true, false, cast(sysdate() as timestamp_ntz(6));

-- Create idm_customer
create table if not exists business_vault.idm_customer (
  hk_raw text,
  hk_durable text,
  hk_master text,
  valid_from timestamp_ntz(6),
  load_ts timestamp_ntz(6));

-- Create vw_split_idm_customer
create table if not exists business_vault.vw_split_idm_customer (
  hk_raw text,
  hk_former text,
  run_id number(19,0));

-- Create customer_360
create table if not exists business_vault.customer_360 (
  customer_hk text,
  customer_id text,
  full_name text,
  email text,
  tier text,
  city text,
  domain text,
  valid_from timestamp_ntz(6),
  valid_to timestamp_ntz(6),
  record_source text);

-- Create vw_seen_customer_360
create table if not exists business_vault.vw_seen_customer_360 (
  vw_key text,
  vw_digest text);

-- Create pit_customer
create table if not exists business_vault.pit_customer (
  customer_hk text,
  snapshot_date date,
  sat_customer_oracle_ldts timestamp_ntz(6),
  sat_customer_kafka_ldts timestamp_ntz(6),
  sat_customer_shop_ldts timestamp_ntz(6));

-- Create br_customer_product
create table if not exists business_vault.br_customer_product (
  order_customer_hk text,
  order_hk text,
  customer_hk text,
  order_line_hk text,
  product_hk text);

-- Look at the vault's latest load
create transient table business_vault.vw_stg_vault_loads as
select run_id, status from (
  select run_id, status from raw_vault.vw_runs
  where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
    and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                  where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
union all
select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv';

-- Count the rows of each run in the inputs
create transient table business_vault.vw_stg_runs_inputs as
select vw_input, run_id, vw_rows, vw_vault
from (
  select 'sal_customer' as vw_input, run_id, count(*) as vw_rows from raw_vault.sal_customer i group by run_id
  union all
  select 'sat_customer_oracle' as vw_input, run_id, count(*) as vw_rows from raw_vault.sat_customer_oracle i group by run_id
  union all
  select 'sat_customer_kafka' as vw_input, run_id, count(*) as vw_rows from raw_vault.sat_customer_kafka i group by run_id
  union all
  select 'sat_customer_shop' as vw_input, run_id, count(*) as vw_rows from raw_vault.sat_customer_shop i group by run_id
  union all
  select 'hub_customer' as vw_input, run_id, count(*) as vw_rows from raw_vault.hub_customer i group by run_id
  union all
  select 'lnk_order' as vw_input, run_id, count(*) as vw_rows from raw_vault.lnk_order i group by run_id
  union all
  select 'lnk_order_line' as vw_input, run_id, count(*) as vw_rows from raw_vault.lnk_order_line i group by run_id) counts
cross join (select
  cast((select coalesce(date_part(epoch_microsecond, min(started_at)), 0)
    + (select coalesce(max(run_id), 0) from raw_vault.vw_facts where fact = 'corrected')
    from raw_vault.vw_runs) as text) as vw_vault) vault;

-- Tell whether the vault's latest load is whole
-- a row if the vault's latest load isn't whole, or another has begun
select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
from (
  select run_id, status from business_vault.vw_stg_vault_loads
  union all
  select run_id, status from (
    select run_id, status from raw_vault.vw_runs
    where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
      and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                    where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
  union all
  select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
having count(status) > 0 or count(distinct run_id) > 1;

-- Record that rows will change
update business_vault.vw_runs
set began_loading = true
where run_id = 1;

-- Find the matches of idm_customer that changed
create transient table business_vault.vw_stg_marks_idm_customer as
with
-- how far each input reaches now, and whether what the last run noted still holds
marks as (
  select '' as vw_input, '' as vw_mark, 0 as vw_last,
    case when (select fact_value from business_vault.vw_facts
     where table_name = 'idm_customer' and fact = 'definition' order by run_id desc limit 1) = '1f2730738017b0319ffa3c07aac8eb4a53fd60092eb02d0bbc68f8c64c6aed9d'
      and (select 1 from business_vault.idm_customer limit 1) is not null then 1 else 0 end as vw_holds, '' as vw_noted
  union all
  select 'sal_customer', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'sal_customer') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'idm_customer' and fact = 'read:sal_customer' order by run_id desc limit 1) as vw_noted) noted) previous
)
select vw_input, vw_mark, case when min(vw_holds) over () = 1 then vw_last else -1 end as vw_after,
  vw_mark is distinct from vw_noted as vw_has_moved
from marks;
create transient table business_vault.vw_stg_changed_idm_customer as
select distinct vw_key from (
  select same_as_hk as vw_key from raw_vault.sal_customer i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_idm_customer where vw_input = 'sal_customer')
  union all
  select vw_key from (select hk_raw as vw_key from business_vault.idm_customer) earlier
  where (select fact_value from business_vault.vw_facts
   where table_name = 'idm_customer' and fact = 'splits' order by run_id desc limit 1) is null) changed;

-- See whether idm_customer has anything to do
select vw_input as vw_key from business_vault.vw_stg_marks_idm_customer where vw_after < 0 or vw_has_moved
union all
select vw_key from business_vault.vw_stg_changed_idm_customer;

-- Follow the chains of idm_customer
create transient table business_vault.vw_stg_touched_idm_customer as
with
-- the duplicates of the link rows that changed
named as (
  select l.duplicate_hk as vw_key from raw_vault.sal_customer l where l.same_as_hk in (select vw_key from business_vault.vw_stg_changed_idm_customer) and l.duplicate_hk <> repeat('0', 64) and l.master_hk <> repeat('0', 64)
  union
  select hk_raw from business_vault.idm_customer where hk_raw in (select vw_key from business_vault.vw_stg_changed_idm_customer)
  union
  select hk_raw from business_vault.idm_customer where exists (select 1 from business_vault.vw_stg_marks_idm_customer where vw_after < 0)
),
-- and all their masters, since one may fall back to an older master
touched as (
  select vw_key from named
  union
  select l.master_hk from raw_vault.sal_customer l where l.duplicate_hk in (select vw_key from named) and l.duplicate_hk <> repeat('0', 64) and l.master_hk <> repeat('0', 64)
)
select vw_key from touched
union
select hk_raw from business_vault.idm_customer
where hk_master in (select hk_master from business_vault.idm_customer where hk_raw in (select vw_key from touched));
create transient table business_vault.vw_stg_affected_idm_customer as
with
-- the matches that count, unless nothing was touched
active as (
  select *
  from (
    select l.duplicate_hk as vw_key, l.master_hk as vw_master, vw_since
    from (
      select l.same_as_hk, l.master_hk, l.duplicate_hk, cast(l.load_ts as timestamp_ntz(6)) as vw_since
      from raw_vault.sal_customer l
      where l.same_as_hk <> repeat('0', 64)) l
    where l.duplicate_hk <> repeat('0', 64) and l.master_hk <> repeat('0', 64)) r
  where exists (select vw_key from business_vault.vw_stg_touched_idm_customer)
),
-- the clusters that a superseded match leads between
crossings as (
  select d.vw_end as vw_from, m.vw_end as vw_to
  from active r
  join (select hk_raw as vw_key, hk_master as vw_end from business_vault.idm_customer) d on d.vw_key = r.vw_key
  join (select hk_raw as vw_key, hk_master as vw_end from business_vault.idm_customer) m on m.vw_key = r.vw_master
  where d.vw_end <> m.vw_end
)
select vw_key from business_vault.vw_stg_touched_idm_customer
union
select hk_raw from business_vault.idm_customer
where hk_master in (select vw_from from crossings union select vw_to from crossings);
create transient table business_vault.vw_stg_matches_idm_customer as
select l.duplicate_hk as vw_key, l.master_hk as vw_master, vw_since
from (
  select l.same_as_hk, l.master_hk, l.duplicate_hk, cast(l.load_ts as timestamp_ntz(6)) as vw_since
  from raw_vault.sal_customer l
  where l.same_as_hk <> repeat('0', 64)
    and l.same_as_hk in (select l.same_as_hk from raw_vault.sal_customer l where l.duplicate_hk in (select vw_key from business_vault.vw_stg_affected_idm_customer))) l
where l.duplicate_hk <> repeat('0', 64) and l.master_hk <> repeat('0', 64);
create transient table business_vault.vw_stg_keys_idm_customer as
with
-- of a duplicate's masters the latest counts, then the lowest hash
claims as (
  select vw_key, vw_master, vw_since,
            row_number() over (partition by vw_key order by vw_since desc, vw_master) as vw_place
          from business_vault.vw_stg_matches_idm_customer
),
-- the master that each duplicate follows; vw_age 1 is the oldest row
followed as (
  select vw_key, vw_master, row_number() over (order by vw_since, vw_key) as vw_age
  from claims where vw_place = 1
),
-- a key enters by a row that counts, and stays
members as (
  select vw_key from claims
  union
  select vw_master from claims where vw_master in (select vw_key from business_vault.vw_stg_affected_idm_customer)
  union
  select hk_raw from business_vault.idm_customer where hk_raw in (select vw_key from business_vault.vw_stg_affected_idm_customer)
)
select k.vw_key, f.vw_master, f.vw_age, m.hk_durable as vw_durable, m.load_ts as vw_assigned,
  cast('1900-01-01 00:00:00' as timestamp_ntz(6)) as vw_from
from members k
left join followed f on f.vw_key = k.vw_key
left join business_vault.idm_customer m on m.hk_raw = k.vw_key;
create transient table business_vault.vw_stg_walk_idm_customer as
select vw_key, coalesce(vw_master, vw_key) as vw_up, vw_master is null as vw_done,
  coalesce(vw_age, 0) as vw_oldest, cast(0 as integer) as vw_round
from business_vault.vw_stg_keys_idm_customer;
-- up to 4 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 0)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 1
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 16 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 1)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 2
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 64 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 2)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 3
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 256 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 3)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 4
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 1024 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 4)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 5
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 4096 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 5)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 6
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 16384 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 6)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 7
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 65536 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 7)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 8
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 262144 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 8)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 9
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 1048576 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 9)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 10
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 4194304 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 10)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 11
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 16777216 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 11)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 12
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 67108864 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 12)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 13
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 268435456 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 13)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 14
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 1073741824 steps up the chain
insert into business_vault.vw_stg_walk_idm_customer
with so_far as (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 14)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 15
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
create transient table business_vault.vw_stg_ends_idm_customer as
-- a key that found no end has reached a cycle, which is broken at its oldest row
select k.*, case when w.vw_done then w.vw_up else oldest.vw_key end as vw_end
from business_vault.vw_stg_keys_idm_customer k
join (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 15) w on w.vw_key = k.vw_key
join (select * from business_vault.vw_stg_walk_idm_customer where vw_done or vw_round = 15) reached on reached.vw_key = w.vw_up
left join business_vault.vw_stg_keys_idm_customer oldest on oldest.vw_age = reached.vw_oldest;
create transient table business_vault.vw_stg_ties_idm_customer as
with
-- each key's durable key, and those that it has lost
claims as (
  select vw_key, vw_durable as vw_other from business_vault.vw_stg_ends_idm_customer where vw_durable is not null
  union
  select hk_raw, hk_former from business_vault.vw_split_idm_customer
),
-- each pair with its two clusters
asked as (
  select p.vw_key, p.vw_other, k.vw_end, o.vw_end as vw_other_end
  from claims p
  join business_vault.vw_stg_ends_idm_customer k on k.vw_key = p.vw_key
  join business_vault.vw_stg_ends_idm_customer o on o.vw_key = p.vw_other
),
-- the clusters that a superseded match leads between
crossings as (
  select d.vw_end as vw_from, m.vw_end as vw_to
  from business_vault.vw_stg_matches_idm_customer r
  join business_vault.vw_stg_ends_idm_customer d on d.vw_key = r.vw_key
  join business_vault.vw_stg_ends_idm_customer m on m.vw_key = r.vw_master
  where d.vw_end <> m.vw_end
),
-- in both directions
ways as (
  select vw_from, vw_to from crossings union select vw_to, vw_from from crossings
),
-- where to search from
starts as (
  select distinct vw_other_end as vw_start from asked where vw_end <> vw_other_end
),
-- the clusters that can be reached from there
reachable as (
  with recursive walked (vw_start, vw_node, vw_path) as (
    select vw_start, vw_start, cast(vw_start as text) from starts
    union all
    select s.vw_start, w.vw_to, s.vw_path || ' ' || w.vw_to
    from walked s join ways w on w.vw_from = s.vw_node
    where not contains(s.vw_path, w.vw_to))
  select distinct vw_start, vw_node from walked
),
-- the pairs that are connected
connected as (
  select a.vw_key, a.vw_other
  from asked a
  left join reachable r on r.vw_start = a.vw_other_end and r.vw_node = a.vw_end
  where a.vw_end = a.vw_other_end or r.vw_node is not null
)
select * from connected;
create transient table business_vault.vw_stg_standing_idm_customer as
with
-- a key goes back to the first durable key that it lost and is connected to again
returns as (
  select s.hk_raw, s.hk_former, row_number() over (partition by s.hk_raw order by s.run_id, s.hk_former) as vw_place
  from business_vault.vw_split_idm_customer s
  join business_vault.vw_stg_ties_idm_customer t on t.vw_key = s.hk_raw and t.vw_other = s.hk_former
  join business_vault.vw_stg_ends_idm_customer f on f.vw_key = s.hk_former and f.vw_durable = f.vw_key
)
select e.*, coalesce(r.hk_former, t.vw_other) as vw_holds,
  case when t.vw_other is null then e.vw_durable end as vw_lost
from business_vault.vw_stg_ends_idm_customer e
left join business_vault.vw_stg_ties_idm_customer t on t.vw_key = e.vw_key and t.vw_other = e.vw_durable
left join (select * from returns where vw_place = 1) r on r.hk_raw = e.vw_key;
create transient table business_vault.vw_stg_nearest_idm_customer as
-- a key goes wherever the durable key that it holds goes, and one without any follows its chain
select vw_key, coalesce(vw_holds, case when vw_key = vw_end then vw_key else vw_master end) as vw_up,
  vw_key = coalesce(vw_holds, vw_end) as vw_done, 0 as vw_oldest, cast(0 as integer) as vw_round
from business_vault.vw_stg_standing_idm_customer;
-- up to 4 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 0)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 1
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 16 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 1)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 2
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 64 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 2)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 3
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 256 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 3)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 4
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 1024 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 4)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 5
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 4096 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 5)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 6
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 16384 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 6)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 7
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 65536 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 7)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 8
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 262144 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 8)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 9
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 1048576 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 9)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 10
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 4194304 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 10)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 11
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 16777216 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 11)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 12
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 67108864 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 12)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 13
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 268435456 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 13)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 14
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
-- up to 1073741824 steps up the chain
insert into business_vault.vw_stg_nearest_idm_customer
with so_far as (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 14)
select w.vw_key, c.vw_up, c.vw_done, least(w.vw_oldest, a.vw_oldest, b.vw_oldest, c.vw_oldest), 15
from so_far w
join so_far a on a.vw_key = w.vw_up join so_far b on b.vw_key = a.vw_up join so_far c on c.vw_key = b.vw_up
where not w.vw_done and exists (select 1 from so_far where not vw_done);
create transient table business_vault.vw_stg_resolved_idm_customer as
with
-- the durable key that each has come to, if any
reached as (
  select s.*, root.vw_holds as vw_reached
  from business_vault.vw_stg_standing_idm_customer s
  join (select * from business_vault.vw_stg_nearest_idm_customer where vw_done or vw_round = 15) w on w.vw_key = s.vw_key
  join business_vault.vw_stg_standing_idm_customer root on root.vw_key = w.vw_up
),
-- the durable keys of each cluster, the earliest first
assigned as (
  select vw_end, vw_reached, row_number() over (partition by vw_end order by vw_assigned, vw_reached) as vw_place
  from reached where vw_holds is not null
)
select r.vw_key, coalesce(r.vw_reached, earliest.vw_reached, r.vw_end) as vw_durable,
  r.vw_end, r.vw_from, r.vw_assigned, r.vw_lost
from reached r
left join (select * from assigned where vw_place = 1) earliest on earliest.vw_end = r.vw_end;

-- Load idm_customer
update business_vault.idm_customer as m
set hk_durable = r.vw_durable,
  hk_master = r.vw_end,
  valid_from = r.vw_from,
  load_ts = case when r.vw_durable = m.hk_durable then m.load_ts else cast('2025-01-01 00:00:00' as timestamp_ntz(6)) end
from business_vault.vw_stg_resolved_idm_customer r
where r.vw_key = m.hk_raw
  and (r.vw_durable <> m.hk_durable or r.vw_end <> m.hk_master or r.vw_from <> m.valid_from)
  and (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0;
insert into business_vault.idm_customer (hk_raw, hk_durable, hk_master, valid_from, load_ts)
select vw_key, vw_durable, vw_end, vw_from, cast('2025-01-01 00:00:00' as timestamp_ntz(6))
from business_vault.vw_stg_resolved_idm_customer r
where vw_assigned is null and (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0;
delete from business_vault.idm_customer as m
where exists (select 1 from business_vault.vw_stg_marks_idm_customer where vw_after < 0) and (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0 and m.hk_durable = m.hk_raw
  and not exists (select 1 from raw_vault.sal_customer l where l.master_hk = m.hk_raw)
  and not exists (select 1 from raw_vault.sal_customer l where l.duplicate_hk = m.hk_raw)
  and not exists (select 1 from business_vault.idm_customer o where o.hk_durable = m.hk_raw and o.hk_raw <> o.hk_durable);
delete from business_vault.vw_split_idm_customer as s
where exists (select 1 from business_vault.vw_stg_ties_idm_customer t where t.vw_key = s.hk_raw and t.vw_other = s.hk_former)
  and (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0;
insert into business_vault.vw_split_idm_customer (hk_raw, hk_former, run_id)
select vw_key, vw_lost, 1 from business_vault.vw_stg_resolved_idm_customer
where vw_lost is not null and (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0;
-- a durable key that has itself gone back takes along the claims on it
update business_vault.vw_split_idm_customer as s
set hk_former = r.vw_durable
from business_vault.vw_stg_resolved_idm_customer r
where r.vw_key = s.hk_former and r.vw_durable <> r.vw_key
  and (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0;
insert into business_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'idm_customer', 'read:sal_customer', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_idm_customer where vw_input = 'sal_customer'), 1
union all
select 'idm_customer', 'splits', 'done', 1
where (select fact_value from business_vault.vw_facts
 where table_name = 'idm_customer' and fact = 'splits' order by run_id desc limit 1) is null
union all
select 'idm_customer', 'definition', case when (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0
then '1f2730738017b0319ffa3c07aac8eb4a53fd60092eb02d0bbc68f8c64c6aed9d' else 'held back' end, 1
union all
select 'idm_customer', 'derived_as', 'identityMaps', 1;

-- Look for conflicts in idm_customer
select case when m.customer_hk is null then c.hk_master else coalesce(cast(m.customer_id as text), '') end as master_key, case when d.customer_hk is null then c.hk_durable else coalesce(cast(d.customer_id as text), '') end as durable_key, c.vw_keys as key_count
from (
  select hk_master, hk_durable, count(*) as vw_keys, count(*) over (partition by hk_master) as vw_durables
  from business_vault.idm_customer where hk_raw in (select vw_key from business_vault.vw_stg_touched_idm_customer)
  group by hk_master, hk_durable) c
left join raw_vault.hub_customer m on m.customer_hk = c.hk_master
left join raw_vault.hub_customer d on d.customer_hk = c.hk_durable
where c.vw_durables > 1;

-- Look for splits in idm_customer
select case when k.customer_hk is null then r.vw_key else coalesce(cast(k.customer_id as text), '') end as split_key, case when f.customer_hk is null then r.vw_lost else coalesce(cast(f.customer_id as text), '') end as former_durable_key, case when d.customer_hk is null then r.vw_durable else coalesce(cast(d.customer_id as text), '') end as durable_key
from business_vault.vw_stg_resolved_idm_customer r
join business_vault.idm_customer m on m.hk_raw = r.vw_key and m.hk_durable <> r.vw_lost
left join raw_vault.hub_customer k on k.customer_hk = r.vw_key
left join raw_vault.hub_customer f on f.customer_hk = r.vw_lost
left join raw_vault.hub_customer d on d.customer_hk = r.vw_durable;

-- Find the keys of customer_360 that changed
create transient table business_vault.vw_stg_marks_customer_360 as
with
-- how far each input reaches now, and whether what the last run noted still holds
marks as (
  select '' as vw_input, '' as vw_mark, 0 as vw_last,
    case when (select fact_value from business_vault.vw_facts
     where table_name = 'customer_360' and fact = 'definition' order by run_id desc limit 1) = '7f8f75be2366c71b96226a569f7658060fbc9af36140538c2594075b86c4517b'
      and (select 1 from business_vault.customer_360 limit 1) is not null then 1 else 0 end as vw_holds, '' as vw_noted
  union all
  select 'sat_customer_oracle', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'sat_customer_oracle') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'customer_360' and fact = 'read:sat_customer_oracle' order by run_id desc limit 1) as vw_noted) noted) previous
  union all
  select 'sat_customer_kafka', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'sat_customer_kafka') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'customer_360' and fact = 'read:sat_customer_kafka' order by run_id desc limit 1) as vw_noted) noted) previous
  union all
  select 'sat_customer_shop', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'sat_customer_shop') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'customer_360' and fact = 'read:sat_customer_shop' order by run_id desc limit 1) as vw_noted) noted) previous
  union all
  select 'hub_customer', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'hub_customer') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'customer_360' and fact = 'read:hub_customer' order by run_id desc limit 1) as vw_noted) noted) previous
)
select vw_input, vw_mark, case when min(vw_holds) over () = 1 then vw_last else -1 end as vw_after,
  vw_mark is distinct from vw_noted as vw_has_moved
from marks;
create transient table business_vault.vw_stg_digests_customer_360 as
select hk_raw as vw_key,
  md5('0:' || coalesce(replace(replace(replace(cast(hk_raw as text), '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(cast(hk_durable as text), '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(to_char(cast(valid_from as timestamp_ntz(6)), 'YYYY-MM-DD HH24:MI:SS.FF6'), '^^')) as vw_digest
from business_vault.idm_customer i where hk_raw is not null
union all
select hk_durable as vw_key,
  md5('0:' || coalesce(replace(replace(replace(cast(hk_raw as text), '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(replace(replace(replace(cast(hk_durable as text), '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(to_char(cast(valid_from as timestamp_ntz(6)), 'YYYY-MM-DD HH24:MI:SS.FF6'), '^^')) as vw_digest
from business_vault.idm_customer i where hk_durable is not null;
create transient table business_vault.vw_stg_changed_customer_360 as
select distinct vw_key from (
  select customer_hk as vw_key from raw_vault.sat_customer_oracle i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_customer_360 where vw_input = 'sat_customer_oracle')
  union all
  select customer_hk as vw_key from raw_vault.sat_customer_kafka i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_customer_360 where vw_input = 'sat_customer_kafka')
  union all
  select customer_hk as vw_key from raw_vault.sat_customer_shop i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_customer_360 where vw_input = 'sat_customer_shop')
  union all
  select customer_hk as vw_key from raw_vault.hub_customer i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_customer_360 where vw_input = 'hub_customer')
  union all
  select customer_hk as vw_key from business_vault.customer_360
  where exists (select 1 from business_vault.vw_stg_marks_customer_360 where vw_after < 0)
  union all
  select vw_key from (
    select vw_key, vw_digest, 1 as vw_side from business_vault.vw_stg_digests_customer_360
    union all
    select vw_key, vw_digest, -1 from business_vault.vw_seen_customer_360) compared
  group by vw_key, vw_digest
  having sum(vw_side) <> 0 or (select min(vw_after) from business_vault.vw_stg_marks_customer_360) < 0) changed;
create transient table business_vault.vw_stg_clusters_customer_360 as
-- a key that changed takes along all keys that share its durable key
select vw_key from business_vault.vw_stg_changed_customer_360
union
select hk_raw from business_vault.idm_customer
where hk_durable in (select hk_durable from business_vault.idm_customer where hk_raw in (select vw_key from business_vault.vw_stg_changed_customer_360));

-- See whether customer_360 has anything to do
select vw_input as vw_key from business_vault.vw_stg_marks_customer_360 where vw_after < 0 or vw_has_moved
union all
select vw_key from business_vault.vw_stg_changed_customer_360;

-- Count the rows that the calendar leaves out of customer_360
with
-- every input's rows, with the time at which they take effect
input_rows as (
  select customer_hk as vw_raw, 1 as vw_input,
    load_ts as vw_effective,
      load_ts as vw_loaded,
      full_name,
      email_addr as email,
      tier,
      cast(null as text) as city
  from raw_vault.sat_customer_oracle i
  where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_clusters_customer_360)
  union all
  select customer_hk as vw_raw, 2 as vw_input,
    coalesce(event_ts, load_ts) as vw_effective,
      load_ts as vw_loaded,
      cast(null as text) as full_name,
      email,
      tier,
      cast(null as text) as city
  from raw_vault.sat_customer_kafka i
  where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_clusters_customer_360)
  union all
  select customer_hk as vw_raw, 3 as vw_input,
    load_ts as vw_effective,
      load_ts as vw_loaded,
      cast(null as text) as full_name,
      email,
      cast(null as text) as tier,
      city
  from raw_vault.sat_customer_shop i
  where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_clusters_customer_360)
),
-- rows that take effect in none of their system's windows
outside as (
  select * from input_rows
  where not ((vw_input = 1 and vw_effective < cast('2024-03-01 00:00:00' as timestamp_ntz(6)))
    or (vw_input = 2 and vw_effective >= cast('2024-03-01 00:00:00' as timestamp_ntz(6)))
    or vw_input = 3)
)
select case when p.customer_hk is null then r.vw_raw else coalesce(cast(p.customer_id as text), '') end as key_value, case vw_input when 1 then 'sat_customer_oracle' when 2 then 'sat_customer_kafka' when 3 then 'sat_customer_shop' end as input_name, vw_effective as effective_ts
from outside r
left join raw_vault.hub_customer p on p.customer_hk = r.vw_raw;

-- Load customer_360
delete from business_vault.customer_360
where customer_hk in (select vw_key from business_vault.vw_stg_clusters_customer_360);
insert into business_vault.customer_360 (customer_hk, customer_id, full_name, email, tier, city, domain, valid_from, valid_to, record_source)
with
-- every input's rows, with the time at which they take effect
input_rows as (
  select customer_hk as vw_raw, 1 as vw_input,
    load_ts as vw_effective,
      load_ts as vw_loaded,
      full_name,
      email_addr as email,
      tier,
      cast(null as text) as city
  from raw_vault.sat_customer_oracle i
  where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_clusters_customer_360)
  union all
  select customer_hk as vw_raw, 2 as vw_input,
    coalesce(event_ts, load_ts) as vw_effective,
      load_ts as vw_loaded,
      cast(null as text) as full_name,
      email,
      tier,
      cast(null as text) as city
  from raw_vault.sat_customer_kafka i
  where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_clusters_customer_360)
  union all
  select customer_hk as vw_raw, 3 as vw_input,
    load_ts as vw_effective,
      load_ts as vw_loaded,
      cast(null as text) as full_name,
      email,
      cast(null as text) as tier,
      city
  from raw_vault.sat_customer_shop i
  where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_clusters_customer_360)
),
-- an input keeps only the rows inside its system's windows
in_window as (
  select * from input_rows
  where ((vw_input = 1 and vw_effective < cast('2024-03-01 00:00:00' as timestamp_ntz(6)))
    or (vw_input = 2 and vw_effective >= cast('2024-03-01 00:00:00' as timestamp_ntz(6)))
    or vw_input = 3)
),
-- when each row of a raw key may be in force
statements as (
  select vw_raw, vw_input, vw_effective as vw_at, cast('9999-12-31 23:59:59' as timestamp_ntz(6)) as vw_until,
    vw_effective, vw_loaded, full_name, email, tier, city
  from in_window
),
-- vw_joins: when a row that began under its raw key moves to the durable key
mapped as (
  select s.*, coalesce(m.hk_durable, s.vw_raw) as vw_durable,
    case when m.hk_durable <> s.vw_raw and s.vw_at < m.valid_from then m.valid_from end as vw_joins
  from statements s
  left join business_vault.idm_customer m on m.hk_raw = s.vw_raw
),
-- rows under their durable keys, and under their raw keys until those are merged
placed as (
  select vw_durable as vw_key, vw_raw, vw_input, coalesce(vw_joins, vw_at) as vw_at, vw_until,
    vw_effective, vw_loaded, full_name, email, tier, city
  from mapped where vw_joins is null or vw_joins < vw_until
  union all
  select vw_raw, vw_raw, vw_input, vw_at, least(vw_until, vw_joins),
    vw_effective, vw_loaded, full_name, email, tier, city
  from mapped where vw_joins is not null
  union all
  select distinct vw_raw, vw_raw, vw_input, vw_joins, cast('9999-12-31 23:59:59' as timestamp_ntz(6)),
    cast(null as timestamp_ntz(6)),
      cast(null as timestamp_ntz(6)),
      cast(null as text),
      cast(null as text),
      cast(null as text),
      cast(null as text)
  from mapped where vw_joins is not null
),
-- the latest row has the highest turn; ties: later loaded, the key's own, lowest hash
ranked as (
  select p.*,
    row_number() over (
      partition by vw_key, vw_input
      order by coalesce(vw_effective, vw_at), vw_loaded,
        case when vw_raw = vw_key then 1 else 0 end, vw_raw desc, vw_at) as vw_turn
  from placed p
),
-- a row that joins late counts only if no later row is there before it
contested as (
  select r.*,
    max(vw_turn) over (
      partition by vw_key, vw_input order by vw_at, vw_turn rows unbounded preceding) as vw_best
  from ranked r
),
-- the moments at which an input has a new row for a key
events as (
  select vw_key, vw_at, vw_input, vw_turn, vw_raw,
    vw_effective, vw_loaded, full_name, email, tier, city
  from contested where vw_turn = vw_best
),
-- when a window opens or closes
edges as (
  select cast('2024-03-01 00:00:00' as timestamp_ntz(6)) as vw_edge
),
-- an edge is a moment for every key that began before it
moments as (
  select * from events
  union all
  select vw_key, vw_edge, 0, cast(null as number(19,0)), cast(null as text),
    cast(null as timestamp_ntz(6)),
      cast(null as timestamp_ntz(6)),
      cast(null as text),
      cast(null as text),
      cast(null as text),
      cast(null as text)
  from (select vw_key, min(vw_at) as vw_first from events group by vw_key) began
  join edges on vw_edge > vw_first
),
-- each input's latest row at every event, its NULLs included
carried as (
  select vw_key, vw_at, lead(vw_at) over (partition by vw_key order by vw_at, vw_input, vw_turn) as vw_next,
    case when last_value(case when vw_input = 1 then vw_effective is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 1 then vw_effective end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_since_1,
    case when last_value(case when vw_input = 2 then vw_effective is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 2 then vw_effective end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_since_2,
    case when last_value(case when vw_input = 3 then vw_effective is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 3 then vw_effective end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_since_3,
    case when last_value(case when vw_input = 1 then full_name is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 1 then full_name end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_1_full_name,
    case when last_value(case when vw_input = 1 then email is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 1 then email end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_1_email,
    case when last_value(case when vw_input = 2 then email is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 2 then email end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_2_email,
    case when last_value(case when vw_input = 3 then email is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 3 then email end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_3_email,
    case when last_value(case when vw_input = 1 then tier is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 1 then tier end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_1_tier,
    case when last_value(case when vw_input = 2 then tier is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 2 then tier end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_2_tier,
    case when last_value(case when vw_input = 3 then city is not null end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row)
      then last_value(case when vw_input = 3 then city end) ignore nulls
        over (partition by vw_key order by vw_at, vw_input, vw_turn rows between unbounded preceding and current row) end as vw_1_city,
    vw_at < cast('2024-03-01 00:00:00' as timestamp_ntz(6)) as vw_open_1,
    vw_at >= cast('2024-03-01 00:00:00' as timestamp_ntz(6)) as vw_open_2
  from moments e
),
-- the values after a moment's last event
weighed as (
  select vw_key, vw_at, (vw_since_1 is not null or vw_since_2 is not null or vw_since_3 is not null) as vw_has_row,
    vw_1_full_name as full_name,
    case when vw_open_1 and vw_1_email is not null then vw_1_email
         when vw_open_2 and vw_2_email is not null then vw_2_email
         when vw_3_email is not null then vw_3_email
         when vw_1_email is not null then vw_1_email
         when vw_2_email is not null then vw_2_email end as email,
    case when vw_open_1 and vw_1_tier is not null then vw_1_tier
         when vw_open_2 and vw_since_2 is not null then vw_2_tier
         when vw_1_tier is not null then vw_1_tier
         when vw_since_2 is not null then vw_2_tier end as tier,
    vw_1_city as city,
    coalesce(nullif(substr(
      case when vw_since_1 = vw_at then ',oracle' else '' end
      || case when vw_since_2 = vw_at then ',kafka' else '' end
      || case when vw_since_3 = vw_at then ',shop' else '' end, 2), ''), 'SYSTEM') as vw_source
  from carried
  where vw_next is distinct from vw_at and vw_at < cast('9999-12-31 23:59:59' as timestamp_ntz(6))
),
-- a version starts when a value changes, and at no other moment
changes as (
  select w.*,
    ((vw_has_row is distinct from lag(vw_has_row) over (partition by vw_key order by vw_at))
      or (full_name is distinct from lag(full_name) over (partition by vw_key order by vw_at))
      or (email is distinct from lag(email) over (partition by vw_key order by vw_at))
      or (tier is distinct from lag(tier) over (partition by vw_key order by vw_at))
      or (city is distinct from lag(city) over (partition by vw_key order by vw_at))) as vw_changed
  from weighed w
),
-- a span without any row ends a version too, so it is dropped only afterwards
bounded as (
  select c.*, coalesce(lead(vw_at) over (partition by vw_key order by vw_at), cast('9999-12-31 23:59:59' as timestamp_ntz(6))) as vw_to
  from changes c where vw_changed
),
-- one row for each key and version
versions as (
  select vw_key, full_name, email, tier, city, vw_at as vw_from, vw_to, vw_source
  from bounded where vw_has_row
),
-- the versions under the table's own names
finished as (
  select v.vw_key as customer_hk,
    h.customer_id as customer_id,
    v.full_name,
    v.email,
    v.tier,
    v.city,
    v.vw_from as valid_from,
    v.vw_to as valid_to,
    v.vw_source as record_source
  from versions v
  left join raw_vault.hub_customer h on h.customer_hk = v.vw_key
),
-- with domain
calculated_1 as (
  select r.*, cast((split_part(email, '@', 2)) as text) as domain
  from finished r
)
select customer_hk,
  customer_id,
  full_name,
  email,
  tier,
  city,
  domain,
  valid_from,
  valid_to,
  record_source
from calculated_1;
delete from business_vault.vw_seen_customer_360
where vw_key in (select vw_key from business_vault.vw_stg_changed_customer_360);
insert into business_vault.vw_seen_customer_360
select vw_key, vw_digest from business_vault.vw_stg_digests_customer_360 where vw_key in (select vw_key from business_vault.vw_stg_changed_customer_360);
insert into business_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'customer_360', 'read:sat_customer_oracle', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_customer_360 where vw_input = 'sat_customer_oracle'), 1
union all
select 'customer_360', 'read:sat_customer_kafka', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_customer_360 where vw_input = 'sat_customer_kafka'), 1
union all
select 'customer_360', 'read:sat_customer_shop', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_customer_360 where vw_input = 'sat_customer_shop'), 1
union all
select 'customer_360', 'read:hub_customer', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_customer_360 where vw_input = 'hub_customer'), 1
union all
select 'customer_360', 'definition', '7f8f75be2366c71b96226a569f7658060fbc9af36140538c2594075b86c4517b', 1
union all
select 'customer_360', 'derived_as', 'scd2', 1;

-- Find the keys of pit_customer with late rows
create transient table business_vault.vw_stg_taken_pit_customer as
select vw_day from (
  select min(snapshot_date) as vw_day from business_vault.pit_customer
  union all
  select max(snapshot_date) as vw_day from business_vault.pit_customer
  union all
  select cast((select fact_value from business_vault.vw_facts
   where table_name = 'pit_customer' and fact = 'first_snapshot' order by run_id desc limit 1) as date)
  union all
  select cast((select fact_value from business_vault.vw_facts
   where table_name = 'pit_customer' and fact = 'last_snapshot' order by run_id desc limit 1) as date)) dates
where not ((select fact_value from business_vault.vw_facts
 where table_name = 'pit_customer' and fact = 'definition' order by run_id desc limit 1)
  is distinct from 'b1bee203fea485ed1182b4d3a1f25c0944ff13ce3e1671a79974541b7bff3651');
create transient table business_vault.vw_stg_marks_pit_customer as
with
-- how far each input reaches now, and whether what the last run noted still holds
marks as (
  select '' as vw_input, '' as vw_mark, 0 as vw_last,
    case when (select fact_value from business_vault.vw_facts
     where table_name = 'pit_customer' and fact = 'definition' order by run_id desc limit 1) = 'b1bee203fea485ed1182b4d3a1f25c0944ff13ce3e1671a79974541b7bff3651'
      and (select 1 from business_vault.pit_customer limit 1) is not null then 1 else 0 end as vw_holds, '' as vw_noted
  union all
  select 'hub_customer', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'hub_customer') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'pit_customer' and fact = 'read:hub_customer' order by run_id desc limit 1) as vw_noted) noted) previous
  union all
  select 'sat_customer_oracle', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'sat_customer_oracle') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'pit_customer' and fact = 'read:sat_customer_oracle' order by run_id desc limit 1) as vw_noted) noted) previous
  union all
  select 'sat_customer_kafka', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'sat_customer_kafka') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'pit_customer' and fact = 'read:sat_customer_kafka' order by run_id desc limit 1) as vw_noted) noted) previous
  union all
  select 'sat_customer_shop', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'sat_customer_shop') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'pit_customer' and fact = 'read:sat_customer_shop' order by run_id desc limit 1) as vw_noted) noted) previous
)
select vw_input, vw_mark, case when min(vw_holds) over () = 1 then vw_last else -1 end as vw_after,
  vw_mark is distinct from vw_noted as vw_has_moved
from marks;
create transient table business_vault.vw_stg_changed_pit_customer as
select distinct vw_key from (
  select customer_hk as vw_key from raw_vault.hub_customer i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_pit_customer where vw_input = 'hub_customer')
    and cast(load_ts as date) <= (select max(vw_day) from business_vault.vw_stg_taken_pit_customer)
  union all
  select customer_hk as vw_key from raw_vault.sat_customer_oracle i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_pit_customer where vw_input = 'sat_customer_oracle')
    and cast(load_ts as date) <= (select max(vw_day) from business_vault.vw_stg_taken_pit_customer)
  union all
  select customer_hk as vw_key from raw_vault.sat_customer_kafka i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_pit_customer where vw_input = 'sat_customer_kafka')
    and cast(load_ts as date) <= (select max(vw_day) from business_vault.vw_stg_taken_pit_customer)
  union all
  select customer_hk as vw_key from raw_vault.sat_customer_shop i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_pit_customer where vw_input = 'sat_customer_shop')
    and cast(load_ts as date) <= (select max(vw_day) from business_vault.vw_stg_taken_pit_customer)
  union all
  select customer_hk as vw_key from business_vault.pit_customer
  where exists (select 1 from business_vault.vw_stg_marks_pit_customer where vw_after < 0)) changed;

-- See whether pit_customer has anything to do
select vw_input as vw_key from business_vault.vw_stg_marks_pit_customer where vw_after < 0 or vw_has_moved
union all
select vw_key from business_vault.vw_stg_changed_pit_customer
union all
select '' from (
  with
  -- the first and the last day that can have a snapshot
  span as (
    select coalesce(cast(dateadd(day, 1, (select max(vw_day) from business_vault.vw_stg_taken_pit_customer)) as date),
    date '2024-01-01') as vw_first,
      least(date '2024-06-02', cast(dateadd(day, -1, cast(cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as date)) as date)) as vw_last
    where true
  ),
  -- the dates that are due
  snapshots as (
    select vw_day
    from (
      select cast(dateadd(day, n, vw_first) as date) as vw_day, vw_last
      from span cross join (select cast(numbers.value as number(19,0)) as n
      from (select (select coalesce(max(datediff(day, vw_first, vw_last)), 0) from span) as vw_last) as bound,
        lateral flatten(input => array_generate_range(0, bound.vw_last + 1)) as numbers) numbers) days
    where vw_day <= vw_last and mod(datediff(day, date '2001-01-01', cast(dateadd(day, 1, vw_day) as date)), 7) = 0
  )
  select vw_day from snapshots
) due;

-- Load pit_customer
delete from business_vault.pit_customer
where (select fact_value from business_vault.vw_facts
 where table_name = 'pit_customer' and fact = 'definition' order by run_id desc limit 1)
  is distinct from 'b1bee203fea485ed1182b4d3a1f25c0944ff13ce3e1671a79974541b7bff3651'
  and (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0;
insert into business_vault.pit_customer (customer_hk, snapshot_date, sat_customer_oracle_ldts, sat_customer_kafka_ldts, sat_customer_shop_ldts)
with
-- the first and the last day that can have a snapshot
span as (
  select coalesce(cast(dateadd(day, 1, (select max(vw_day) from business_vault.vw_stg_taken_pit_customer)) as date),
  date '2024-01-01') as vw_first,
    least(date '2024-06-02', cast(dateadd(day, -1, cast(cast('2025-01-01 00:00:00' as timestamp_ntz(6)) as date)) as date)) as vw_last
  where (select count(*) from (
    -- a row if the vault's latest load isn't whole, or another has begun
    select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
    from (
      select run_id, status from business_vault.vw_stg_vault_loads
      union all
      select run_id, status from (
        select run_id, status from raw_vault.vw_runs
        where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
          and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                        where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
      union all
      select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
    having count(status) > 0 or count(distinct run_id) > 1
  ) faults) = 0
),
-- the dates that are due
snapshots as (
  select vw_day
  from (
    select cast(dateadd(day, n, vw_first) as date) as vw_day, vw_last
    from span cross join (select cast(numbers.value as number(19,0)) as n
    from (select (select coalesce(max(datediff(day, vw_first, vw_last)), 0) from span) as vw_last) as bound,
      lateral flatten(input => array_generate_range(0, bound.vw_last + 1)) as numbers) numbers) days
  where vw_day <= vw_last and mod(datediff(day, date '2001-01-01', cast(dateadd(day, 1, vw_day) as date)), 7) = 0
),
-- every row, and the first day whose cutoff sees it
arrivals as (
  select customer_hk as vw_key, cast(load_ts as date) as vw_day,
    cast(null as timestamp_ntz(6)) as sat_customer_oracle_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_kafka_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_shop_ldts
  from raw_vault.hub_customer t where customer_hk <> repeat('0', 64)
  union all
  select customer_hk as vw_key, cast(load_ts as date) as vw_day,
    load_ts as sat_customer_oracle_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_kafka_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_shop_ldts
  from raw_vault.sat_customer_oracle t where customer_hk <> repeat('0', 64)
  union all
  select customer_hk as vw_key, cast(load_ts as date) as vw_day,
    cast(null as timestamp_ntz(6)) as sat_customer_oracle_ldts,
      load_ts as sat_customer_kafka_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_shop_ldts
  from raw_vault.sat_customer_kafka t where customer_hk <> repeat('0', 64)
  union all
  select customer_hk as vw_key, cast(load_ts as date) as vw_day,
    cast(null as timestamp_ntz(6)) as sat_customer_oracle_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_kafka_ldts,
      load_ts as sat_customer_shop_ldts
  from raw_vault.sat_customer_shop t where customer_hk <> repeat('0', 64)
),
-- a key's latest rows of each day; all that came before the first snapshot count as one day
seen as (
  select vw_key, greatest(vw_day, vw_first) as vw_day,
    max(sat_customer_oracle_ldts) as sat_customer_oracle_ldts,
      max(sat_customer_kafka_ldts) as sat_customer_kafka_ldts,
      max(sat_customer_shop_ldts) as sat_customer_shop_ldts
  from arrivals
  join (select min(vw_day) as vw_first, max(vw_day) as vw_last from snapshots) due on vw_day <= vw_last
  where exists (select 1 from snapshots)
  group by vw_key, greatest(vw_day, vw_first)
),
-- a key is in every snapshot from its first day on
days as (
  select vw_key, vw_day, 0 as vw_is_snapshot, sat_customer_oracle_ldts, sat_customer_kafka_ldts, sat_customer_shop_ldts from seen
  union all
  select vw_key, vw_day, 1, cast(null as timestamp_ntz(6)),
    cast(null as timestamp_ntz(6)),
    cast(null as timestamp_ntz(6))
  from (select vw_key, min(vw_day) as vw_first from seen group by vw_key) began
  join snapshots on vw_day >= vw_first
),
-- the latest load dates up to each day
carried as (
  select vw_key, vw_day, vw_is_snapshot,
    max(sat_customer_oracle_ldts) over (partition by vw_key order by vw_day, vw_is_snapshot rows unbounded preceding) as sat_customer_oracle_ldts,
      max(sat_customer_kafka_ldts) over (partition by vw_key order by vw_day, vw_is_snapshot rows unbounded preceding) as sat_customer_kafka_ldts,
      max(sat_customer_shop_ldts) over (partition by vw_key order by vw_day, vw_is_snapshot rows unbounded preceding) as sat_customer_shop_ldts
  from days
)
select vw_key, vw_day,
  coalesce(sat_customer_oracle_ldts, cast('1900-01-01 00:00:00' as timestamp_ntz(6))),
    coalesce(sat_customer_kafka_ldts, cast('1900-01-01 00:00:00' as timestamp_ntz(6))),
    coalesce(sat_customer_shop_ldts, cast('1900-01-01 00:00:00' as timestamp_ntz(6)))
from carried where vw_is_snapshot = 1;
-- Keys with late or corrected rows
delete from business_vault.pit_customer
where customer_hk in (select vw_key from business_vault.vw_stg_changed_pit_customer) and snapshot_date <= (select max(vw_day) from business_vault.vw_stg_taken_pit_customer) and (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0;
insert into business_vault.pit_customer (customer_hk, snapshot_date, sat_customer_oracle_ldts, sat_customer_kafka_ldts, sat_customer_shop_ldts)
with
-- the first and the last day that can have a snapshot
span as (
  select date '2024-01-01' as vw_first,
    (select max(vw_day) from business_vault.vw_stg_taken_pit_customer) as vw_last
  where (select count(*) from (
    -- a row if the vault's latest load isn't whole, or another has begun
    select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
    from (
      select run_id, status from business_vault.vw_stg_vault_loads
      union all
      select run_id, status from (
        select run_id, status from raw_vault.vw_runs
        where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
          and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                        where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
      union all
      select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
    having count(status) > 0 or count(distinct run_id) > 1
  ) faults) = 0
    and exists (select vw_key from business_vault.vw_stg_changed_pit_customer)
    and (select max(vw_day) from business_vault.vw_stg_taken_pit_customer) is not null
),
-- the dates that are due
snapshots as (
  select vw_day
  from (
    select cast(dateadd(day, n, vw_first) as date) as vw_day, vw_last
    from span cross join (select cast(numbers.value as number(19,0)) as n
    from (select (select coalesce(max(datediff(day, vw_first, vw_last)), 0) from span) as vw_last) as bound,
      lateral flatten(input => array_generate_range(0, bound.vw_last + 1)) as numbers) numbers) days
  where vw_day <= vw_last and mod(datediff(day, date '2001-01-01', cast(dateadd(day, 1, vw_day) as date)), 7) = 0
),
-- every row, and the first day whose cutoff sees it
arrivals as (
  select customer_hk as vw_key, cast(load_ts as date) as vw_day,
    cast(null as timestamp_ntz(6)) as sat_customer_oracle_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_kafka_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_shop_ldts
  from raw_vault.hub_customer t where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_changed_pit_customer)
  union all
  select customer_hk as vw_key, cast(load_ts as date) as vw_day,
    load_ts as sat_customer_oracle_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_kafka_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_shop_ldts
  from raw_vault.sat_customer_oracle t where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_changed_pit_customer)
  union all
  select customer_hk as vw_key, cast(load_ts as date) as vw_day,
    cast(null as timestamp_ntz(6)) as sat_customer_oracle_ldts,
      load_ts as sat_customer_kafka_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_shop_ldts
  from raw_vault.sat_customer_kafka t where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_changed_pit_customer)
  union all
  select customer_hk as vw_key, cast(load_ts as date) as vw_day,
    cast(null as timestamp_ntz(6)) as sat_customer_oracle_ldts,
      cast(null as timestamp_ntz(6)) as sat_customer_kafka_ldts,
      load_ts as sat_customer_shop_ldts
  from raw_vault.sat_customer_shop t where customer_hk <> repeat('0', 64)
    and customer_hk in (select vw_key from business_vault.vw_stg_changed_pit_customer)
),
-- a key's latest rows of each day; all that came before the first snapshot count as one day
seen as (
  select vw_key, greatest(vw_day, vw_first) as vw_day,
    max(sat_customer_oracle_ldts) as sat_customer_oracle_ldts,
      max(sat_customer_kafka_ldts) as sat_customer_kafka_ldts,
      max(sat_customer_shop_ldts) as sat_customer_shop_ldts
  from arrivals
  join (select min(vw_day) as vw_first, max(vw_day) as vw_last from snapshots) due on vw_day <= vw_last
  where exists (select 1 from snapshots)
  group by vw_key, greatest(vw_day, vw_first)
),
-- a key is in every snapshot from its first day on
days as (
  select vw_key, vw_day, 0 as vw_is_snapshot, sat_customer_oracle_ldts, sat_customer_kafka_ldts, sat_customer_shop_ldts from seen
  union all
  select vw_key, vw_day, 1, cast(null as timestamp_ntz(6)),
    cast(null as timestamp_ntz(6)),
    cast(null as timestamp_ntz(6))
  from (select vw_key, min(vw_day) as vw_first from seen group by vw_key) began
  join snapshots on vw_day >= vw_first
),
-- the latest load dates up to each day
carried as (
  select vw_key, vw_day, vw_is_snapshot,
    max(sat_customer_oracle_ldts) over (partition by vw_key order by vw_day, vw_is_snapshot rows unbounded preceding) as sat_customer_oracle_ldts,
      max(sat_customer_kafka_ldts) over (partition by vw_key order by vw_day, vw_is_snapshot rows unbounded preceding) as sat_customer_kafka_ldts,
      max(sat_customer_shop_ldts) over (partition by vw_key order by vw_day, vw_is_snapshot rows unbounded preceding) as sat_customer_shop_ldts
  from days
)
select vw_key, vw_day,
  coalesce(sat_customer_oracle_ldts, cast('1900-01-01 00:00:00' as timestamp_ntz(6))),
    coalesce(sat_customer_kafka_ldts, cast('1900-01-01 00:00:00' as timestamp_ntz(6))),
    coalesce(sat_customer_shop_ldts, cast('1900-01-01 00:00:00' as timestamp_ntz(6)))
from carried where vw_is_snapshot = 1;
insert into business_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'pit_customer', 'first_snapshot', (select to_char(min(vw_day), 'YYYY-MM-DD') from (
select min(snapshot_date) as vw_day from business_vault.pit_customer
union all
select max(snapshot_date) as vw_day from business_vault.pit_customer
union all
select vw_day from business_vault.vw_stg_taken_pit_customer) dates), 1
where (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0
union all
select 'pit_customer', 'last_snapshot', (select to_char(max(vw_day), 'YYYY-MM-DD') from (
select min(snapshot_date) as vw_day from business_vault.pit_customer
union all
select max(snapshot_date) as vw_day from business_vault.pit_customer
union all
select vw_day from business_vault.vw_stg_taken_pit_customer) dates), 1
where (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0
union all
select 'pit_customer', 'read:hub_customer', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_pit_customer where vw_input = 'hub_customer'), 1
where (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0
union all
select 'pit_customer', 'read:sat_customer_oracle', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_pit_customer where vw_input = 'sat_customer_oracle'), 1
where (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0
union all
select 'pit_customer', 'read:sat_customer_kafka', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_pit_customer where vw_input = 'sat_customer_kafka'), 1
where (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0
union all
select 'pit_customer', 'read:sat_customer_shop', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_pit_customer where vw_input = 'sat_customer_shop'), 1
where (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0
union all
select 'pit_customer', 'definition', case when (select count(*) from (
  -- a row if the vault's latest load isn't whole, or another has begun
  select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
  from (
    select run_id, status from business_vault.vw_stg_vault_loads
    union all
    select run_id, status from (
      select run_id, status from raw_vault.vw_runs
      where model = 'retail.hdv' and status not in ('succeeded', 'undone') and (began_loading or status = 'running')
        and run_id > (select coalesce(max(run_id), 0) from raw_vault.vw_runs
                      where model = 'retail.hdv' and status = 'succeeded' and is_whole)) broken
    union all
    select coalesce(max(run_id), 0), cast(null as text) from raw_vault.vw_runs where model = 'retail.hdv') looks
  having count(status) > 0 or count(distinct run_id) > 1
) faults) = 0
then 'b1bee203fea485ed1182b4d3a1f25c0944ff13ce3e1671a79974541b7bff3651' else coalesce((select fact_value from business_vault.vw_facts
 where table_name = 'pit_customer' and fact = 'definition' order by run_id desc limit 1), 'held back') end, 1
union all
select 'pit_customer', 'derived_as', 'pits', 1;

-- Find the paths of br_customer_product that changed
create transient table business_vault.vw_stg_marks_br_customer_product as
with
-- how far each input reaches now, and whether what the last run noted still holds
marks as (
  select '' as vw_input, '' as vw_mark, 0 as vw_last,
    case when (select fact_value from business_vault.vw_facts
     where table_name = 'br_customer_product' and fact = 'definition' order by run_id desc limit 1) = '59f6835e2d7b86305274cf560d509419754fd15e5e2aa6b78bed416b82bde81c'
      and (select 1 from business_vault.br_customer_product limit 1) is not null then 1 else 0 end as vw_holds, '' as vw_noted
  union all
  select 'lnk_order', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'lnk_order') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'br_customer_product' and fact = 'read:lnk_order' order by run_id desc limit 1) as vw_noted) noted) previous
  union all
  select 'lnk_order_line', cast(max(run_id) as text) || '/' || cast(sum(vw_rows) as text) || '/' || max(vw_vault), max(vw_last),
    case when max(vw_noted) = cast(max(vw_last) as text) || '/' || cast(sum(case when run_id <= vw_last then vw_rows else 0 end) as text) || '/' || max(vw_vault) then 1 else 0 end, max(vw_noted)
  from (select * from business_vault.vw_stg_runs_inputs where vw_input = 'lnk_order_line') runs
  cross join (
    select max(vw_noted) as vw_noted, max(cast(split_part(vw_noted, '/', 1) as number(19,0))) as vw_last
    from (select
      (select fact_value from business_vault.vw_facts
       where table_name = 'br_customer_product' and fact = 'read:lnk_order_line' order by run_id desc limit 1) as vw_noted) noted) previous
)
select vw_input, vw_mark, case when min(vw_holds) over () = 1 then vw_last else -1 end as vw_after,
  vw_mark is distinct from vw_noted as vw_has_moved
from marks;
create transient table business_vault.vw_stg_changed_br_customer_product as
select distinct vw_key from (
  select order_customer_hk as vw_key from raw_vault.lnk_order i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_br_customer_product where vw_input = 'lnk_order')
  union all
  select order_line_hk as vw_key from raw_vault.lnk_order_line i
  where run_id > (select max(vw_after) from business_vault.vw_stg_marks_br_customer_product where vw_input = 'lnk_order_line')
  union all
  select order_customer_hk as vw_key from business_vault.br_customer_product
  where exists (select 1 from business_vault.vw_stg_marks_br_customer_product where vw_after < 0)) changed;
create transient table business_vault.vw_stg_starts_br_customer_product as
select vw_key from business_vault.vw_stg_changed_br_customer_product
union
select l1.order_customer_hk
from raw_vault.lnk_order l1
join raw_vault.lnk_order_line l2 on l2.order_hk = l1.order_hk
  and l2.order_hk <> repeat('0', 64)
where l2.order_line_hk in (select vw_key from business_vault.vw_stg_changed_br_customer_product)
union
select order_customer_hk from business_vault.br_customer_product where order_line_hk in (select vw_key from business_vault.vw_stg_changed_br_customer_product);

-- See whether br_customer_product has anything to do
select vw_input as vw_key from business_vault.vw_stg_marks_br_customer_product where vw_after < 0 or vw_has_moved
union all
select vw_key from business_vault.vw_stg_changed_br_customer_product;

-- Load br_customer_product
delete from business_vault.br_customer_product
where order_customer_hk in (select vw_key from business_vault.vw_stg_starts_br_customer_product);
insert into business_vault.br_customer_product (order_customer_hk, order_hk, customer_hk, order_line_hk, product_hk)
with
-- the active relationships of lnk_order
active_1 as (
  select l.order_customer_hk, l.order_hk, l.customer_hk, cast(l.load_ts as timestamp_ntz(6)) as vw_since
  from raw_vault.lnk_order l
  where l.order_customer_hk <> repeat('0', 64)
    and l.order_customer_hk in (select vw_key from business_vault.vw_stg_starts_br_customer_product)
),
-- the active relationships of lnk_order_line
active_2 as (
  select l.order_line_hk, l.order_hk, l.product_hk, cast(l.load_ts as timestamp_ntz(6)) as vw_since
  from raw_vault.lnk_order_line l
  where l.order_line_hk <> repeat('0', 64)
)
select l1.order_customer_hk, l1.order_hk, l1.customer_hk, l2.order_line_hk, l2.product_hk
from active_1 l1
join active_2 l2 on l2.order_hk = l1.order_hk
  and l2.order_hk <> repeat('0', 64);
insert into business_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'br_customer_product', 'read:lnk_order', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_br_customer_product where vw_input = 'lnk_order'), 1
union all
select 'br_customer_product', 'read:lnk_order_line', (select coalesce(max(vw_mark), '0') from business_vault.vw_stg_marks_br_customer_product where vw_input = 'lnk_order_line'), 1
union all
select 'br_customer_product', 'definition', '59f6835e2d7b86305274cf560d509419754fd15e5e2aa6b78bed416b82bde81c', 1
union all
select 'br_customer_product', 'derived_as', 'bridges', 1;

-- Create the view customer_now
create or replace view business_vault.customer_now as
select * from (select * from business_vault.customer_360 where valid_to > current_timestamp) q;
insert into business_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'customer_now', 'definition', '3a2d53530617cfe52b83c33c48dbdb41bcca3bf518ba588876dc48f74301ed8d', 1
union all
select 'customer_now', 'derived_as', 'sqlTables', 1;

-- Record the model's version
insert into business_vault.vw_facts (table_name, fact, fact_value, run_id)
select 'retail.hbv', 'model_version', '1150a06f9ad3b2be64fb6c7c38195502f3ed707a47410e234ea0844ced5f518b', 1;

-- Record the success
update business_vault.vw_runs
set status = 'succeeded',
  ended_at = cast(sysdate() as timestamp_ntz(6))
where run_id = 1 and status = 'running';

-- Record a failure, if there was one
update business_vault.vw_runs
set status = 'failed',
  ended_at = cast(sysdate() as timestamp_ntz(6))
where run_id = 1 and status = 'running';

-- Drop the staging tables
drop table if exists business_vault.vw_stg_vault_loads;
drop table if exists business_vault.vw_stg_runs_inputs;
drop table if exists business_vault.vw_stg_marks_idm_customer;
drop table if exists business_vault.vw_stg_changed_idm_customer;
drop table if exists business_vault.vw_stg_touched_idm_customer;
drop table if exists business_vault.vw_stg_affected_idm_customer;
drop table if exists business_vault.vw_stg_matches_idm_customer;
drop table if exists business_vault.vw_stg_keys_idm_customer;
drop table if exists business_vault.vw_stg_walk_idm_customer;
drop table if exists business_vault.vw_stg_ends_idm_customer;
drop table if exists business_vault.vw_stg_ties_idm_customer;
drop table if exists business_vault.vw_stg_standing_idm_customer;
drop table if exists business_vault.vw_stg_nearest_idm_customer;
drop table if exists business_vault.vw_stg_resolved_idm_customer;
drop table if exists business_vault.vw_stg_marks_customer_360;
drop table if exists business_vault.vw_stg_digests_customer_360;
drop table if exists business_vault.vw_stg_changed_customer_360;
drop table if exists business_vault.vw_stg_clusters_customer_360;
drop table if exists business_vault.vw_stg_taken_pit_customer;
drop table if exists business_vault.vw_stg_marks_pit_customer;
drop table if exists business_vault.vw_stg_changed_pit_customer;
drop table if exists business_vault.vw_stg_marks_br_customer_product;
drop table if exists business_vault.vw_stg_changed_br_customer_product;
drop table if exists business_vault.vw_stg_starts_br_customer_product;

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
  ('dim_customer', 'retail: retail.hdm'),
  ('dim_product', 'retail: retail.hdm'),
  ('fact_order', 'retail: retail.hdm'),
  ('fact_order_line', 'retail: retail.hdm'),
  ('dim_date', 'retail: retail.hdm')
) as noted (table_name, fact_value);

-- Record the run
insert into marts.vw_runs (run_id, model, run_time, status, is_whole, began_loading, started_at)
select 1, 'retail.hdm', cast('2025-01-01 00:00:00' as timestamp_ntz(6)), 'running', true, false, cast(sysdate() as timestamp_ntz(6));

-- Record that rows will change
update marts.vw_runs
set began_loading = true
where run_id = 1;

-- Create the view dim_customer
create or replace view marts.dim_customer as
with
-- the versions of customer_360
stored as (
  select customer_hk as vw_key,
    valid_from as vw_from,
    full_name as full_name,
    tier as tier,
    city as city,
    case when valid_to is null or valid_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6)) then cast('9999-12-31 23:59:59' as timestamp_ntz(6)) else valid_to end as vw_to
  from business_vault.customer_360 t
),
-- a version starts after a gap, or when an attribute changes
marked as (
  select s.*, case when ((vw_from is distinct from lag(vw_to) over (partition by vw_key order by vw_from))
    or (full_name is distinct from lag(full_name) over (partition by vw_key order by vw_from))
    or (tier is distinct from lag(tier) over (partition by vw_key order by vw_from))
    or (city is distinct from lag(city) over (partition by vw_key order by vw_from))) then 1 else 0 end as vw_starts
  from stored s
),
-- the running count of starts names a version
grouped as (
  select m.*, sum(vw_starts) over (partition by vw_key order by vw_from rows unbounded preceding) as vw_group
  from marked m
),
-- one row for each key and version
versions as (
  select vw_key, full_name, tier, city, min(vw_from) as vw_from, max(vw_to) as vw_to
  from grouped
  group by vw_group, vw_key, full_name, tier, city
),
-- the rows of customer_360
rows_1 as (
  select customer_hk as vw_key, valid_from as vw_at, tier, valid_to
  from business_vault.customer_360 t
  where customer_hk <> repeat('0', 64)
),
-- each key's latest
latest_1 as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_at desc) as vw_rank from rows_1 r) r
  where vw_rank = 1
),
-- each version, with its business key
members as (
  select v.vw_key, v.vw_from, v.vw_to, v.vw_from as vw_since,
    p.customer_id as customer_id, v.full_name, v.tier, v.city, latest_1.tier as tier_now
  from versions v
  join raw_vault.hub_customer p on p.customer_hk = v.vw_key
  left join business_vault.idm_customer map_1 on map_1.hk_raw = p.customer_hk
  left join latest_1 on latest_1.vw_key = coalesce(map_1.hk_durable, p.customer_hk)
),
-- each row under its key
keyed as (
  select coalesce(sha2(nullif(coalesce(replace(replace(replace(nullif(trim(upper(m.vw_key), ' \t\n\r' || chr(160)), ''), '\\', '\\\\'), '|', '\\|'), '^', '\\^'), '^^')
    || '||' || coalesce(to_char(m.vw_from, 'YYYY-MM-DD HH24:MI:SS.FF6'), '^^'), '^^||^^'), 256), repeat('0', 64)) as customer_key,
    row_number() over (partition by m.vw_key order by m.vw_from) as version,
    m.vw_from as valid_from, m.vw_to as valid_to, m.vw_to = cast('9999-12-31 23:59:59' as timestamp_ntz(6)) as is_current,
    m.*
  from members m
)
select customer_key,
  customer_id,
  full_name,
  tier,
  city,
  tier_now,
  version,
  valid_from,
  valid_to,
  is_current
from keyed
union all
-- the unknown member
select repeat('0', 64),
  cast(null as text),
  cast(null as text),
  cast(null as text),
  cast(null as text),
  cast(null as text),
  1,
  cast('1900-01-01 00:00:00' as timestamp_ntz(6)),
  cast('9999-12-31 23:59:59' as timestamp_ntz(6)),
  true;
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'dim_customer', 'definition', 'fbfe24d035a2cc8b7b116ec245453fe7011d1f284f389ebd2f54308b41b95e48', 1
union all
select 'dim_customer', 'derived_as', 'dimensions', 1;

-- Create the view dim_product
create or replace view marts.dim_product as
with
-- the rows of sat_product
rows_1 as (
  select product_hk as vw_key, load_ts as vw_at, product_name, category, list_price
  from raw_vault.sat_product t
  where product_hk <> repeat('0', 64)
),
-- each key's latest
latest_1 as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_at desc) as vw_rank from rows_1 r) r
  where vw_rank = 1
),
-- one row for each key of hub_product
members as (
  select p.product_hk as vw_key, cast('1900-01-01 00:00:00' as timestamp_ntz(6)) as vw_from, p.load_ts as vw_since,
    p.sku as sku,
      latest_1.product_name as product_name,
      latest_1.category as category,
      latest_1.list_price as list_price
  from raw_vault.hub_product p
  left join latest_1 on latest_1.vw_key = p.product_hk
  where p.product_hk <> repeat('0', 64)
),
-- each row under its key
keyed as (
  select m.vw_key as product_key,
    m.*
  from members m
)
select product_key, sku, product_name, category, list_price
from keyed
union all
-- the unknown member
select repeat('0', 64),
  cast(null as text),
  cast(null as text),
  cast(null as text),
  cast(null as decimal(10,2));
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'dim_product', 'definition', 'da8281eb242c541a9aac97f828a0406229b05c78cb98ea1d2b0bbf4326ef1ba8', 1
union all
select 'dim_product', 'derived_as', 'dimensions', 1;

-- Create the view fact_order
create or replace view marts.fact_order as
with
-- the rows of sat_order
rows_1 as (
  select order_customer_hk as vw_key, load_ts as vw_at, amount, status, order_date
  from raw_vault.sat_order t
  where order_customer_hk <> repeat('0', 64)
),
-- each key's latest
latest_1 as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_at desc) as vw_rank from rows_1 r) r
  where vw_rank = 1
),
-- the rows of dim_customer by hub key
members_2 as (
  select h.customer_hk as vw_key,
    d.customer_key as vw_found,
    d.version, d.valid_from, d.valid_to, d.is_current,
    d.full_name,
    d.tier,
    d.city
  from marts.dim_customer d
  join raw_vault.hub_customer h on h.customer_id = d.customer_id
),
-- a version is incomplete if the next one follows within settleDays of the first, and only fills NULLs
settling_2 as (
  select vw_key, vw_found, version, valid_from, valid_to, is_current,
    case when lead(valid_from) over (partition by vw_key order by version) = valid_to
      and valid_to <= dateadd(microsecond, 86400000000, first_value(valid_from) over (partition by vw_key order by version))
      and (full_name is null or full_name = lead(full_name) over (partition by vw_key order by version))
      and (tier is null or tier = lead(tier) over (partition by vw_key order by version))
      and (city is null or city = lead(city) over (partition by vw_key order by version)) then null else version end as vw_complete
  from members_2
),
-- the times for which each version stands
spans_2 as (
  -- the first complete version stands for all times before it too
  select vw_key, vw_found, version - mod(version, 256) as vw_block,
    case when version = vw_settled then cast('0001-01-01 00:00:00' as timestamp_ntz(6)) else valid_from end as vw_first,
    case when is_current then cast('9999-12-31 23:59:59.999999' as timestamp_ntz(6)) else dateadd(microsecond, -1, valid_to) end as vw_last
  from (select s.*, min(vw_complete) over (partition by vw_key) as vw_settled from settling_2 s) s
  where version >= vw_settled
),
-- the later blocks of the keys with many versions
blocks_2 as (
  select vw_key, vw_block, min(vw_first) as vw_first, max(vw_last) as vw_last
  from spans_2
  where vw_block > 0
  group by vw_key, vw_block
),
-- a row for each key of lnk_order; what a dimension doesn't hold is its unknown member
keyed as (
  select p.order_customer_hk,
    latest_1.amount as amount,
    latest_1.status as status,
    latest_1.order_date as ordered_on,
    coalesce(cast(date_part('year', cast(latest_1.order_date as date)) * 10000
      + date_part('month', cast(latest_1.order_date as date)) * 100 + date_part('day', cast(latest_1.order_date as date)) as number(19,0)), cast(-1 as number(19,0))) as date_key,
    coalesce(spans_2.vw_found, repeat('0', 64)) as customer_key
  from raw_vault.lnk_order p
  left join latest_1 on latest_1.vw_key = p.order_customer_hk
  left join business_vault.idm_customer identity_2 on identity_2.hk_raw = p.customer_hk
  left join members_2 own_2 on own_2.vw_key = p.customer_hk and own_2.version = 1
  left join blocks_2 on blocks_2.vw_key = case when cast(latest_1.order_date as timestamp_ntz(6)) < identity_2.valid_from and own_2.vw_key is not null then p.customer_hk else coalesce(identity_2.hk_durable, p.customer_hk) end
    and cast(latest_1.order_date as timestamp_ntz(6)) between blocks_2.vw_first and blocks_2.vw_last
  left join spans_2 on spans_2.vw_key = case when cast(latest_1.order_date as timestamp_ntz(6)) < identity_2.valid_from and own_2.vw_key is not null then p.customer_hk else coalesce(identity_2.hk_durable, p.customer_hk) end
    and cast(latest_1.order_date as timestamp_ntz(6)) between spans_2.vw_first and spans_2.vw_last and spans_2.vw_block = coalesce(blocks_2.vw_block, 0)
  where p.order_customer_hk <> repeat('0', 64)
)
select order_customer_hk, date_key, customer_key, amount, status, ordered_on
from keyed;
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'fact_order', 'definition', 'b36ba9e7f2ad2262cf99e7c089996bb20ea0666da82a7bb8d41593aab279faf9', 1
union all
select 'fact_order', 'derived_as', 'facts', 1;

-- Create the view fact_order_line
create or replace view marts.fact_order_line as
with
-- the active rows of lnk_order
active_2 as (
  select l.order_customer_hk, l.order_hk, l.customer_hk, cast(l.load_ts as timestamp_ntz(6)) as vw_since
  from raw_vault.lnk_order l
  where l.order_customer_hk <> repeat('0', 64)
),
-- the latest for each order_hk
via_2 as (
  select *
  from (select r.*, row_number() over (partition by order_hk order by vw_since desc, order_customer_hk) as vw_rank from active_2 r) r
  where vw_rank = 1
),
-- the rows of sat_order
rows_3 as (
  select order_customer_hk as vw_key, load_ts as vw_at, order_date
  from raw_vault.sat_order t
  where order_customer_hk <> repeat('0', 64)
),
-- each key's latest
latest_3 as (
  select *
  from (select r.*, row_number() over (partition by vw_key order by vw_at desc) as vw_rank from rows_3 r) r
  where vw_rank = 1
),
-- the rows of dim_customer by hub key
members_2 as (
  select h.customer_hk as vw_key,
    d.customer_key as vw_found,
    d.version, d.valid_from, d.valid_to, d.is_current,
    d.full_name,
    d.tier,
    d.city
  from marts.dim_customer d
  join raw_vault.hub_customer h on h.customer_id = d.customer_id
),
-- a version is incomplete if the next one follows within settleDays of the first, and only fills NULLs
settling_2 as (
  select vw_key, vw_found, version, valid_from, valid_to, is_current,
    case when lead(valid_from) over (partition by vw_key order by version) = valid_to
      and valid_to <= dateadd(microsecond, 86400000000, first_value(valid_from) over (partition by vw_key order by version))
      and (full_name is null or full_name = lead(full_name) over (partition by vw_key order by version))
      and (tier is null or tier = lead(tier) over (partition by vw_key order by version))
      and (city is null or city = lead(city) over (partition by vw_key order by version)) then null else version end as vw_complete
  from members_2
),
-- the times for which each version stands
spans_2 as (
  -- the first complete version stands for all times before it too
  select vw_key, vw_found, version - mod(version, 256) as vw_block,
    case when version = vw_settled then cast('0001-01-01 00:00:00' as timestamp_ntz(6)) else valid_from end as vw_first,
    case when is_current then cast('9999-12-31 23:59:59.999999' as timestamp_ntz(6)) else dateadd(microsecond, -1, valid_to) end as vw_last
  from (select s.*, min(vw_complete) over (partition by vw_key) as vw_settled from settling_2 s) s
  where version >= vw_settled
),
-- the later blocks of the keys with many versions
blocks_2 as (
  select vw_key, vw_block, min(vw_first) as vw_first, max(vw_last) as vw_last
  from spans_2
  where vw_block > 0
  group by vw_key, vw_block
),
-- the rows of dim_product by hub key
members_3 as (
  select d.product_key as vw_key, d.product_key as vw_found
  from marts.dim_product d
),
-- a row for each key of lnk_order_line; what a dimension doesn't hold is its unknown member
keyed as (
  select p.order_line_hk,
    latest_1.order_no as order_no,
    p.line_no as line_no,
    p.quantity as quantity,
    latest_3.order_date as ordered_on,
    coalesce(cast(date_part('year', cast(latest_3.order_date as date)) * 10000
      + date_part('month', cast(latest_3.order_date as date)) * 100 + date_part('day', cast(latest_3.order_date as date)) as number(19,0)), cast(-1 as number(19,0))) as date_key,
    coalesce(spans_2.vw_found, repeat('0', 64)) as customer_key,
    coalesce(members_3.vw_found, repeat('0', 64)) as product_key
  from raw_vault.lnk_order_line p
  left join raw_vault.hub_order latest_1 on latest_1.order_hk = p.order_hk and latest_1.order_hk <> repeat('0', 64)
  left join via_2 on via_2.order_hk = p.order_hk and via_2.order_hk <> repeat('0', 64)
  left join latest_3 on latest_3.vw_key = via_2.order_customer_hk
  left join business_vault.idm_customer identity_2 on identity_2.hk_raw = via_2.customer_hk
  left join members_2 own_2 on own_2.vw_key = via_2.customer_hk and own_2.version = 1
  left join blocks_2 on blocks_2.vw_key = case when cast(latest_3.order_date as timestamp_ntz(6)) < identity_2.valid_from and own_2.vw_key is not null then via_2.customer_hk else coalesce(identity_2.hk_durable, via_2.customer_hk) end
    and cast(latest_3.order_date as timestamp_ntz(6)) between blocks_2.vw_first and blocks_2.vw_last
  left join spans_2 on spans_2.vw_key = case when cast(latest_3.order_date as timestamp_ntz(6)) < identity_2.valid_from and own_2.vw_key is not null then via_2.customer_hk else coalesce(identity_2.hk_durable, via_2.customer_hk) end
    and cast(latest_3.order_date as timestamp_ntz(6)) between spans_2.vw_first and spans_2.vw_last and spans_2.vw_block = coalesce(blocks_2.vw_block, 0)
  left join members_3 on members_3.vw_key = p.product_hk
  where p.order_line_hk <> repeat('0', 64)
)
select order_line_hk,
  date_key,
  customer_key,
  product_key,
  order_no,
  line_no,
  quantity,
  ordered_on
from keyed;
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'fact_order_line', 'definition', 'a8f74c9ca055e615a5076c508fed7a819462374d8bfd7610dd16cc394c05ce58', 1
union all
select 'fact_order_line', 'derived_as', 'facts', 1;

-- Create the view dim_date
create or replace view marts.dim_date as
with
-- the facts' first and last days
dates as (
  select cast(min(ordered_on) as date) as vw_earliest, cast(max(ordered_on) as date) as vw_latest from marts.fact_order
  union all
  select cast(min(ordered_on) as date) as vw_earliest, cast(max(ordered_on) as date) as vw_latest from marts.fact_order_line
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
select 'dim_date', 'definition', 'f787d0623885721e7637103a12675d38a3f36d2e7c79139c64714b128af27b9b', 1
union all
select 'dim_date', 'derived_as', 'dimensions', 1;

-- Record the model's version
insert into marts.vw_facts (table_name, fact, fact_value, run_id)
select 'retail.hdm', 'model_version', 'f10d46e6e37d028a8369eb0a957e529f4a72820ac0c36711d0c6dc45df2af01d', 1;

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
