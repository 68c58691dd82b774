#pragma once

namespace beliefscope {

/// Sets whether the allocator keeps large freed blocks for reuse. A network allocates the same blocks for every batch,
/// and is a sixth slower if each comes fresh from the system. When no network is running, kept blocks only waste
/// memory, so turning this off returns them to the system.
void keepFreedMemory(bool keeps);

}  // namespace beliefscope
