-- Has wrk send each request of a file once: wrk ... URL -- FILE STATUS [SOURCE]
-- It prints "started" at the first request, and "ended" at the last reply. Any other reply fails the run.
local requests, sent, answered = {}, -1, 0
local expected_status, expected_source

local function say(line)
  print(line)
  io.stdout:flush()
end

function init(args)
  expected_status, expected_source = tonumber(args[2]), args[3]
  for line in io.lines(args[1]) do
    local method, path, token = line:match("^(%S+) (%S+) ?(%S*)$")
    local headers = { Authorization = token ~= "" and "Bearer " .. token or nil }
    requests[#requests + 1] = wrk.format(method, path, headers, method ~= "GET" and "" or nil)
  end
end

function request()
  sent = sent + 1
  -- wrk asks for one request to check its form, and does not send it.
  if sent == 0 then return requests[1] end
  if sent == 1 then say("started") end
  -- A connection that has nothing to send waits.
  return requests[sent] or ""
end

function response(status, headers, body)
  local source = headers["daybit-source"]
  if status ~= expected_status or source ~= expected_source then
    say(string.format("a reply was %d from %s: %s", status, source or "the Worker", body))
    os.exit(1)
  end
  answered = answered + 1
  if answered == #requests then
    say("ended")
    os.exit(0)
  end
end
