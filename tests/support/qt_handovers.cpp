// Only under the thread sanitizer, which cannot see the locks inside a Qt that was built without it. The linker routes
// the ways in which our code hands work to another thread through here, to tell it what happens before what.

#include <sanitizer/tsan_interface.h>

#include <QEvent>
#include <QObject>
#include <QThreadPool>
#include <functional>

namespace beliefscope::test {

void realStart(QThreadPool* pool, std::function<void()> work,
               int priority) asm("__real__ZN11QThreadPool5startESt8functionIFvvEEi");
void watchedStart(QThreadPool* pool, std::function<void()> work,
                  int priority) asm("__wrap__ZN11QThreadPool5startESt8functionIFvvEEi");
bool realWait(QThreadPool* pool, int milliseconds) asm("__real__ZN11QThreadPool11waitForDoneEi");
bool watchedWait(QThreadPool* pool, int milliseconds) asm("__wrap__ZN11QThreadPool11waitForDoneEi");
bool realInvoke(QObject* receiver, void* slot, int type, void* result) asm(
    "__real__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
bool watchedInvoke(QObject* receiver, void* slot, int type, void* result) asm(
    "__wrap__ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");

void watchedStart(QThreadPool* pool, std::function<void()> work, int priority) {
    // A pool of one thread also runs each job after the one before it.
    std::function<void()> watched = [pool, work = std::move(work)]() mutable {
        __tsan_acquire(pool);
        work();
        work = nullptr;
        __tsan_release(pool);
    };
    __tsan_release(pool);
    realStart(pool, std::move(watched), priority);
}

bool watchedWait(QThreadPool* pool, int milliseconds) {
    const bool isDone = realWait(pool, milliseconds);
    __tsan_acquire(pool);
    return isDone;
}

bool watchedInvoke(QObject* receiver, void* slot, int type, void* result) {
    __tsan_release(receiver);
    return realInvoke(receiver, slot, type, result);
}

namespace {

bool beforeEvent(void** arguments) {
    const QEvent::Type type = static_cast<QEvent*>(arguments[1])->type();
    if (type == QEvent::MetaCall) __tsan_acquire(arguments[0]);
    return false;
}

const bool kIsWatching = QInternal::registerCallback(QInternal::EventNotifyCallback, beforeEvent);

}  // namespace
}  // namespace beliefscope::test
