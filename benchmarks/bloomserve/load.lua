-- The requests of run.sh. Adds never repeat a key, and batches of checks go round a million.
local path, batch, salt
local sent, prepared = 0, {}

local function fresh()
  if batch == 1 then
    sent = sent + 1
    return wrk.format("GET", path .. "?e=" .. salt .. "-" .. sent)
  end
  local keys = {}
  for index = 1, batch do keys[index] = salt .. "-" .. (sent + index) end
  sent = sent + batch
  return wrk.format("POST", path, nil, table.concat(keys, "\n"))
end

function init(arguments)
  path, batch, salt = arguments[1], tonumber(arguments[2]), arguments[3]
  keys_a_request = batch
  if path == "/check" then
    -- One fixed request: with a call into Lua for each, wrk is slower than the server.
    wrk.path, request = "/check?e=" .. salt, nil
  elseif path == "/batch/check" then
    for index = 1, 1e6 / batch do prepared[index] = fresh() end
  end
end

function request()
  if #prepared == 0 then return fresh() end
  sent = sent + 1
  return prepared[sent % #prepared + 1]
end

local worker
function setup(thread) worker = thread end

function done(summary, latency)
  local keys = summary.requests * worker:get("keys_a_request")
  local errors = summary.errors
  print(("%10.0f keys/s  p99 %7.2f ms  max %7.2f ms  %d errors"):format(
    keys / summary.duration * 1e6, latency:percentile(99) / 1e3, latency.max / 1e3,
    errors.status + errors.timeout + errors.read + errors.write + errors.connect))
end
