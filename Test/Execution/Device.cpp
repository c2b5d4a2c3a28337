#include "Device.h"

#include <vulkan/vulkan.h>

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>

namespace kiln::test {
namespace {

constexpr const char* missingDriver = "The execution tests need the lavapipe Vulkan driver, and it is not installed. "
                                      "On Debian it is in the package mesa-vulkan-drivers.";
constexpr uint32_t maxBuffers = 8;
constexpr size_t wordsPerBuffer = 1 << 16;

void check(VkResult result) {
    if (result != VK_SUCCESS)
        throw std::runtime_error("A Vulkan call failed with VkResult " + std::to_string(result));
}

/// Destroys Vulkan objects in the reverse order of their creation.
class Cleanup {
public:
    Cleanup() = default;
    Cleanup(const Cleanup&) = delete;
    ~Cleanup() {
        std::for_each(actions_.rbegin(), actions_.rend(), [](const auto& action) { action(); });
    }

    void add(std::function<void()> action) { actions_.push_back(std::move(action)); }

    template <class Handle, class Create, class Info>
    Handle make(VkDevice device, Create create, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                const Info& info) {
        Handle handle{};
        check(create(device, &info, nullptr, &handle));
        add([=] { destroy(device, handle, nullptr); });
        return handle;
    }

private:
    std::vector<std::function<void()>> actions_;
};

VkDescriptorType descriptorType(const Buffer& buffer) {
    return buffer.isUniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

class Device {
public:
    Device() {
        createDevice(findLavapipe());
        createMemory();
    }

    void run(std::span<const uint32_t> module, Dispatch& dispatch) {
        Cleanup cleanup;
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        for (const Buffer& buffer : dispatch.buffers) {
            if (bindings.size() == maxBuffers || buffer.words.size() > wordsPerBuffer)
                throw std::runtime_error("The test's buffers are larger than the harness's");
            std::ranges::copy(buffer.words, mapped_ + bindings.size() * wordsPerBuffer);
            bindings.push_back(
                {static_cast<uint32_t>(bindings.size()), descriptorType(buffer), 1, VK_SHADER_STAGE_COMPUTE_BIT});
        }
        const auto setLayout =
            cleanup.make(device_, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                         VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                         .bindingCount = static_cast<uint32_t>(bindings.size()),
                                                         .pBindings = bindings.data()});
        const auto layout =
            cleanup.make(device_, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                         VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                    .setLayoutCount = 1,
                                                    .pSetLayouts = &setLayout});
        const VkPipeline pipeline = createPipeline(cleanup, module, dispatch, layout);
        submit(cleanup, pipeline, layout, createSet(cleanup, dispatch, setLayout), dispatch.groups);

        const uint32_t* words = mapped_;
        for (Buffer& buffer : dispatch.buffers) {
            std::copy_n(words, buffer.words.size(), buffer.words.begin());
            words += wordsPerBuffer;
        }
    }

private:
    VkPhysicalDevice findLavapipe() {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_1};
        const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
        VkInstance instance{};
        if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS)
            throw std::runtime_error(missingDriver);
        cleanup_.add([=] { vkDestroyInstance(instance, nullptr); });

        uint32_t count = 0;
        vkEnumeratePhysicalDevices(instance, &count, nullptr);
        std::vector<VkPhysicalDevice> devices(count);
        vkEnumeratePhysicalDevices(instance, &count, devices.data());
        for (const VkPhysicalDevice device : devices) {
            VkPhysicalDeviceProperties properties;
            vkGetPhysicalDeviceProperties(device, &properties);
            if (std::string_view(properties.deviceName).starts_with("llvmpipe"))
                return device;
        }
        throw std::runtime_error(missingDriver);
    }

    // Lavapipe has one queue family, and one memory type, which is host-coherent.
    void createDevice(VkPhysicalDevice physical) {
        VkPhysicalDeviceFeatures features;
        vkGetPhysicalDeviceFeatures(physical, &features);
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
        const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .pEnabledFeatures = &features};
        check(vkCreateDevice(physical, &info, nullptr, &device_));
        cleanup_.add([device = device_] { vkDestroyDevice(device, nullptr); });
        vkGetDeviceQueue(device_, 0, 0, &queue_);
    }

    void createMemory() {
        constexpr VkDeviceSize size = maxBuffers * wordsPerBuffer * sizeof(uint32_t);
        const auto memory = cleanup_.make(
            device_, vkAllocateMemory, vkFreeMemory,
            VkMemoryAllocateInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size});
        buffer_ = cleanup_.make(
            device_, vkCreateBuffer, vkDestroyBuffer,
            VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = size,
                               .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT});
        check(vkBindBufferMemory(device_, buffer_, memory, 0));
        void* mapped = nullptr;
        check(vkMapMemory(device_, memory, 0, size, 0, &mapped));
        mapped_ = static_cast<uint32_t*>(mapped);
    }

    VkPipeline createPipeline(Cleanup& cleanup, std::span<const uint32_t> module, const Dispatch& dispatch,
                              VkPipelineLayout layout) {
        const auto shader = cleanup.make(device_, vkCreateShaderModule, vkDestroyShaderModule,
                                         VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                                  .codeSize = module.size_bytes(),
                                                                  .pCode = module.data()});
        std::vector<VkSpecializationMapEntry> entries;
        for (uint32_t id = 0; id < dispatch.specialization.size(); ++id)
            entries.push_back({id, id * uint32_t{sizeof(uint32_t)}, sizeof(uint32_t)});
        const VkSpecializationInfo specialization{static_cast<uint32_t>(entries.size()), entries.data(),
                                                  entries.size() * sizeof(uint32_t), dispatch.specialization.data()};
        const VkPipelineShaderStageCreateInfo stage{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                    .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                    .module = shader,
                                                    .pName = "main",
                                                    .pSpecializationInfo = &specialization};
        const auto create = [](VkDevice device, const VkComputePipelineCreateInfo* info, std::nullptr_t,
                               VkPipeline* pipeline) {
            return vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, info, nullptr, pipeline);
        };
        return cleanup.make(device_, create, vkDestroyPipeline,
                            VkComputePipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                        .stage = stage,
                                                        .layout = layout});
    }

    VkDescriptorSet createSet(Cleanup& cleanup, const Dispatch& dispatch, VkDescriptorSetLayout layout) {
        const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, maxBuffers},
                                              {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, maxBuffers}};
        const auto pool =
            cleanup.make(device_, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                         VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                    .maxSets = 1,
                                                    .poolSizeCount = 2,
                                                    .pPoolSizes = sizes});
        const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorPool = pool,
                                               .descriptorSetCount = 1,
                                               .pSetLayouts = &layout};
        VkDescriptorSet set{};
        check(vkAllocateDescriptorSets(device_, &info, &set));
        for (uint32_t binding = 0; binding < dispatch.buffers.size(); ++binding) {
            const Buffer& buffer = dispatch.buffers[binding];
            const VkDescriptorBufferInfo range{buffer_, binding * wordsPerBuffer * sizeof(uint32_t),
                                               buffer.words.size() * sizeof(uint32_t)};
            const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                             .dstSet = set,
                                             .dstBinding = binding,
                                             .descriptorCount = 1,
                                             .descriptorType = descriptorType(buffer),
                                             .pBufferInfo = &range};
            vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
        }
        return set;
    }

    void submit(Cleanup& cleanup, VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set, uint32_t groups) {
        const auto pool = cleanup.make(device_, vkCreateCommandPool, vkDestroyCommandPool,
                                       VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
        const VkCommandBufferAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
        VkCommandBuffer commands{};
        check(vkAllocateCommandBuffers(device_, &info, &commands));
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        check(vkBeginCommandBuffer(commands, &begin));
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
        vkCmdDispatch(commands, groups, 1, 1);
        const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                                      VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier,
                             0, nullptr, 0, nullptr);
        check(vkEndCommandBuffer(commands));
        const VkSubmitInfo submission{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        check(vkQueueSubmit(queue_, 1, &submission, VK_NULL_HANDLE));
        check(vkQueueWaitIdle(queue_));
    }

    Cleanup cleanup_;
    VkDevice device_{};
    VkQueue queue_{};
    VkBuffer buffer_{};
    uint32_t* mapped_ = nullptr;
};

} // namespace

void runOnDevice(std::span<const uint32_t> module, Dispatch& dispatch) {
    // Never destroyed: the driver's own exit handlers may run before a static destructor would.
    static Device* const device = new Device;
    device->run(module, dispatch);
}

} // namespace kiln::test
