-- The ledger is a hash for today and one for yesterday. An account's field has the bytes that it has added,
-- '<account>+' those of them that came out of the reserve, and a role's field the account that holds it.
local UNKNOWN = 'unknown'

local function holder(today, yesterday, role)
  return redis.call('HGET', today, role) or redis.call('HGET', yesterday, role) or UNKNOWN
end

local function has_reached(today, yesterday, field, most)
  return most and (redis.call('HGET', today, field) or 0) + (redis.call('HGET', yesterday, field) or 0) >= most
end

-- Gives a function that records the charge, or nil if it is refused. It writes nothing itself.
-- The terms are those of services/limits/storage.py, or '' for no charge.
local function admit(today, yesterday, terms)
  if terms == '' then return function() end end
  local size, lifetime_ms, share, reserve, asker, names = string.match(terms, '^(%d+) (%d+) (%S+) (%S+) (%S+) ?(.*)')
  local function can_pay(account)
    -- A person whose address has been forgotten is not refused, so their clock must run.
    if account == UNKNOWN and share == '-' then return true end
    return not has_reached(today, yesterday, account, tonumber(share))
      and not has_reached(today, yesterday, account .. '+', tonumber(reserve))
  end
  local payer = asker ~= '-' and can_pay(asker) and asker
  if asker == '-' then
    for role in string.gmatch(names, '%S+') do
      local account = holder(today, yesterday, role)
      if can_pay(account) then payer = account break end
    end
  end
  return payer and function()
    if redis.call('HINCRBY', today, payer, size) == tonumber(size) then redis.call('PEXPIRE', today, lifetime_ms) end
    if reserve ~= '-' then redis.call('HINCRBY', today, payer .. '+', size) end
    if asker ~= '-' then
      for role in string.gmatch(names, '%S+') do redis.call('HSET', today, role, payer) end
    end
  end
end

