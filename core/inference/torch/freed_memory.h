#pragma once

namespace beliefscope {

/// A network frees and takes the same large blocks for every batch, and is a sixth slower if each comes fresh from the
/// system. At other times kept blocks only make the program larger, so turning this off gives them back.
void keepFreedMemory(bool keeps);

}  // namespace beliefscope
