# Turns a diff's JSON into workflow commands that mark each cause's line in the pull request.

def data: gsub("%"; "%25") | gsub("\r"; "%0D") | gsub("\n"; "%0A");
def property: data | gsub(":"; "%3A") | gsub(","; "%2C");
def size: if . < 1048576 then "\(. / 1024 | ceil) KiB" else "\(. / 104857.6 | round / 10) MiB" end;

select(.kind == "diff" and .verdict == "regression")
| .causes.rows[]
| select(.change.bytes > 0)
| . as $cause
| first(.path[] | select(.file and .line))
| "+\($cause.change.bytes | size) \($cause.change.measure) under \(.name). \($cause.hint // "The job summary has the evidence.")" as $message
| "::warning file=\(.file | property),line=\(.line),title=Native memory regression::\($message | data)"
